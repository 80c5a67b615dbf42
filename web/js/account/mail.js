import { html } from "/vendor/preact.js";
import { get, send } from "../api/client.js";
import { me, refreshMe } from "../api/me.js";
import { Field, Form } from "../ui/form.js";
import { askFirst, complain, notify } from "../ui/notices.js";

/** @param {Fields} fields */
async function setAddress(fields) {
  await send("PUT", "/me/email", fields);
  const account = await get("/me");
  me.set(account);
  const waits = account.new_email || !account.email_confirmed;
  notify(waits ? "A code is on its way to that address." : "That address stays yours.");
}

/** @param {Fields} fields */
const confirm = ({ code }) => send("POST", "/me/email/confirmation", { code }).then(me.set);

async function remove() {
  const text = "You get no more mail, and cannot reset a forgotten password.";
  if (await askFirst({ title: "Remove your address?", text, action: "Remove" })) {
    send("DELETE", "/me/email").then(refreshMe, complain);
  }
}

/** @param {{account: Me}} props */
export function Mail({ account: { email, email_confirmed: confirmed, new_email: waiting } }) {
  const beside = email && html`<button type="button" onClick=${remove}>Remove address</button>`;
  return html`
    <section class="card stack">
      <h2>Email</h2>
      <p class="muted">
        ${
          email
            ? `${email} is ${confirmed ? "confirmed" : "not confirmed yet"}.`
            : "Add an address to hear of your turns, and to be able to reset your password."
        }
        ${waiting && ` It holds until ${waiting} is confirmed. To drop that, enter ${email} again.`}
      </p>
      ${confirmed && html`<a href="#/notifications">Choose what is mailed to you</a>`}
      <${Form} submit=${setAddress} action="Send a code" tone="" beside=${beside} clears>
        <${Field} label="Email address" name="email" type="email" autocomplete="email" required />
        <${Field} label="Your password" name="password" type="password" required
          autocomplete="current-password" />
      <//>
      <${Form} submit=${confirm} action="Confirm" tone="" layout="composer" clears>
        <${Field} label="Code from the mail" name="code" autocomplete="one-time-code" required />
      <//>
    </section>`;
}
