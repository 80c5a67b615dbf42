import { html } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { signIn } from "../api/session.js";
import { useRemembered } from "../lib/remembered.js";
import { go } from "../lib/router.js";
import { Field, Form } from "../ui/form.js";

const CODE_LIFE = 3_600_000;
const NOT_ASKED = { typed: "", at: 0 };

/** @param {{parts: string[]}} props the address to go on to, such as an invitation */
export default function Reset({ parts }) {
  const [asked, setAsked] = useRemembered("reset", NOT_ASKED);
  const { typed } = asked;
  const byAddress = typed.includes("@");
  const startOver = () => setAsked(() => NOT_ASKED);
  /** @param {Fields} fields */
  async function ask({ name }) {
    await send("POST", "/password-resets", { name });
    setAsked(() => ({ typed: name.trim(), at: Date.now() }));
  }
  /** @param {Fields} fields */
  async function reset({ name, code, password }) {
    // After a lost answer the code is used up, and the new password holds.
    const refusal = await send("POST", "/password-resets", { name, code, password }).then(
      () => undefined,
      (error) => error,
    );
    await signIn(name, password).catch((error) => Promise.reject(refusal ?? error));
    startOver();
    go(...parts);
  }
  const promise = byAddress
    ? `If an account has confirmed ${typed}, a code is on its way there. No mail? Go back and try your name.`
    : `If ${typed} has a confirmed email address, a code is on its way there.`;
  const back = html`<button type="button" onClick=${startOver}>Back</button>`;
  return html`
    <div class="page narrow">
      <h1>Reset your password</h1>
      ${
        Date.now() - asked.at < CODE_LIFE
          ? html`
            <${Form} key="reset" submit=${reset} action="Set password" layout="card stack" beside=${back}>
              <p role="status">${promise}</p>
              <${Field} label="Name" name="name" autocomplete="username" autocapitalize="none" required
                defaultValue=${byAddress ? "" : typed} hint="The mail greets you by it." />
              <${Field} label="Code" name="code" autocomplete="one-time-code" required />
              <${Field} label="New password" name="password" type="password" minlength=${8}
                autocomplete="new-password" required />
            <//>`
          : html`
            <${Form} key="ask" submit=${ask} action="Mail me a code" layout="card stack">
              <${Field} label="Name or email address" name="name" autocomplete="username"
                autocapitalize="none" required />
            <//>`
      }
    </div>`;
}
