import { html } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { signIn } from "../api/session.js";
import { Field, Form } from "../ui/form.js";

/** Sets a password with a code, and signs in with it.
 * @param {{note: string, name?: string, code?: string, hint?: string, beside?: Children,
 *   done: () => void}} props */
export function NewPassword({ note, name, code, hint, beside, done }) {
  /** @param {Fields} fields */
  async function submit(fields) {
    // After a lost answer the code is used up, and the new password holds.
    const refusal = await send("POST", "/password-resets", fields).then(
      () => undefined,
      (error) => error,
    );
    await signIn(fields.name, fields.password).catch((error) => Promise.reject(refusal ?? error));
    done();
  }
  return html`
    <${Form} submit=${submit} action="Set password" layout="card stack" beside=${beside}>
      <p role="status">${note}</p>
      <${Field} label="Name" name="name" autocomplete="username" autocapitalize="none" required
        defaultValue=${name} hint=${hint} />
      <${Field} label="Code" name="code" autocomplete="one-time-code" required defaultValue=${code} />
      <${Field} label="New password" name="password" type="password" minlength=${8}
        autocomplete="new-password" required />
    <//>`;
}
