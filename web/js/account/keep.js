import { html } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { me } from "../api/me.js";
import { moment } from "../lib/words.js";
import { Field, Form } from "../ui/form.js";
import { notify } from "../ui/notices.js";
import { deleteAccount } from "./security.js";

/** @param {Fields} fields */
async function keep(fields) {
  me.set(await send("PUT", "/me/credentials", fields));
  notify("The account is yours, with all its games.");
}

/** @param {{until: string}} props */
export function Keep({ until }) {
  const beside = html`<button type="button" class="quiet" onClick=${deleteAccount}>Delete it now</button>`;
  return html`
    <${Form} submit=${keep} action="Keep my account" layout="card stack" beside=${beside}>
      <h2>You are a guest</h2>
      <p class="muted">
        ${`This account lives in this browser until ${moment(until)}. Give it a name and a password to
        keep it, and to play rated games, chat and get mail.`}
      </p>
      <${Field} label="Name" name="name" autocomplete="username" autocapitalize="none"
        maxlength=${20} required />
      <${Field} label="Password" name="password" type="password" minlength=${8} required
        autocomplete="new-password" hint="Eight characters or more." />
    <//>`;
}
