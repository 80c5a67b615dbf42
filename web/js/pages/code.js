import { html } from "/vendor/preact.js";
import { NewPassword } from "../account/new-password.js";

/** For a code that an operator gave. @param {{parts: string[]}} props a name and its code */
export default function Code({ parts: [name, code] }) {
  return html`
    <div class="page narrow">
      <h1>Choose your password</h1>
      <${NewPassword} name=${name} code=${code} done=${() => location.replace("#/")}
        note="An operator's code claims the account that was made for you, or lets you back into yours." />
    </div>`;
}
