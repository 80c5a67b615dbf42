import { html } from "/vendor/preact.js";
import { leave } from "../account/security.js";
import { refreshMe } from "../api/me.js";
import { suspension } from "../api/session.js";

export default function Suspended() {
  return html`
    <div class="page narrow">
      <h1>Your account is suspended</h1>
      <p class="refusal" role="alert">${suspension.get()}</p>
      <p class="muted">Your games go on, and you miss your turns. Only an operator can lift this.</p>
      <div class="row">
        <button onClick=${refreshMe}>Check again</button>
        <button onClick=${leave}>Sign out</button>
      </div>
    </div>`;
}
