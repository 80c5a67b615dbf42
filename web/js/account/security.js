import { html } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { signOut } from "../api/session.js";
import { go } from "../lib/router.js";
import { Field, Form } from "../ui/form.js";
import { askFirst, complain, notify } from "../ui/notices.js";

export function leave() {
  signOut();
  go("");
}

/** @param {Fields} fields */
async function changePassword(fields) {
  await send("PUT", "/me/password", fields);
  notify("Your password is changed. Sign in with the new one.");
  signOut();
}

async function deleteAccount() {
  const text = "You forfeit every game that you are in. This cannot be undone.";
  if (await askFirst({ title: "Delete your account?", text, action: "Delete for good" })) {
    send("DELETE", "/me").then(leave, complain);
  }
}

export const Security = () => html`
  <section class="card stack">
    <h2>Security</h2>
    <${Form} submit=${changePassword} action="Change password" tone="">
      <${Field} label="Current password" name="password" type="password" required
        autocomplete="current-password" />
      <${Field} label="New password" name="new_password" type="password" minlength=${8} required
        autocomplete="new-password" hint="Changing it signs you out everywhere." />
    <//>
    <div class="row">
      <button onClick=${() => send("DELETE", "/tokens").then(leave, complain)}>Sign out everywhere</button>
      <button class="danger" onClick=${deleteAccount}>Delete account</button>
    </div>
  </section>`;
