import { html, useState } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { signIn } from "../api/session.js";
import { go } from "../lib/router.js";
import { Field, Form } from "../ui/form.js";

export default function Reset() {
  const [name, setName] = useState("");
  /** @param {Fields} fields */
  const ask = ({ name }) => send("POST", "/password-resets", { name }).then(() => setName(name));
  /** @param {Fields} fields */
  async function reset({ code, password }) {
    await send("POST", "/password-resets", { name, code: code.trim(), password });
    await signIn(name, password);
    go("");
  }
  const back = html`<button type="button" onClick=${() => setName("")}>Back</button>`;
  return html`
    <div class="page narrow">
      <h1>Reset your password</h1>
      ${
        name
          ? html`
            <${Form} key="reset" submit=${reset} action="Set password" layout="card stack" beside=${back}>
              <p role="status">If ${name} has a confirmed email address, a code is on its way there.</p>
              <${Field} label="Code" name="code" autocomplete="one-time-code" required />
              <${Field} label="New password" name="password" type="password" minlength=${8}
                autocomplete="new-password" required />
            <//>`
          : html`
            <${Form} key="ask" submit=${ask} action="Mail me a code" layout="card stack">
              <${Field} label="Name" name="name" autocomplete="username" autocapitalize="none" required />
            <//>`
      }
    </div>`;
}
