import { html } from "/vendor/preact.js";
import { NewPassword } from "../account/new-password.js";
import { send } from "../api/client.js";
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
  function done() {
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
            <${NewPassword} note=${promise} name=${byAddress ? "" : typed} hint="The mail greets you by it."
              beside=${back} done=${done} />`
          : html`
            <${Form} key="ask" submit=${ask} action="Mail me a code" layout="card stack"
              beside=${html`<a href="#/code">I have a code from an operator</a>`}>
              <${Field} label="Name or email address" name="name" autocomplete="username"
                autocapitalize="none" required />
            <//>`
      }
    </div>`;
}
