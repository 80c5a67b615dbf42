import { html, useState } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { signIn } from "../api/session.js";
import { go, route } from "../lib/router.js";
import { quickGame } from "../lobby/quick.js";
import { Backdrop } from "../ui/backdrop.js";
import { Field, Form, Segments } from "../ui/form.js";
import { complain } from "../ui/notices.js";

/** @type {Choices<boolean>} */
const MODES = [
  [true, "New here"],
  [false, "Returning"],
];

/** @param {Fields} fields */
async function signUp({ name, password, next }) {
  await send("POST", "/accounts", { name, password });
  const play = () => quickGame("easy").then((id) => go("games", id), complain);
  await signIn(name, password, next === "lobby" || route.get()[0] ? undefined : play);
}

/** Stands in for any page that needs an account. That page follows once there is one. */
export default function Welcome() {
  const [first] = route.get();
  const [isNew, setNew] = useState(!first || first === "join" || first === "games");
  const other = isNew
    ? !first && html`<button name="next" value="lobby">Just sign up</button>`
    : html`<a href="#/reset">Forgot your password?</a>`;
  return html`
    <div class="welcome">
      <${Backdrop} />
      <div class="pitch stack">
        <h1>Take the world,<br />one turn at a time</h1>
        <p>
          A game of conquest for two to six. Play the computer in one sitting, or your friends
          over weeks, with dice that anyone can check.
        </p>
      </div>
      <section class="card stack" aria-label="Sign up or sign in">
        ${first === "join" && html`<p class="motd">You are invited to a game. First, who are you?</p>`}
        <${Segments} label="Account" choices=${MODES} value=${isNew} set=${setNew} />
        <${Form} action=${isNew ? (first ? "Sign up" : "Play now") : "Sign in"} beside=${other}
          submit=${isNew ? signUp : (/** @type {Fields} */ { name, password }) => signIn(name, password)}>
          <${Field} label="Name" name="name" autocomplete="username" autocapitalize="none"
            maxlength=${20} required />
          <${Field} label="Password" name="password" type="password" required
            minlength=${isNew ? 8 : 1} hint=${isNew ? "Eight characters or more." : undefined}
            autocomplete=${isNew ? "new-password" : "current-password"} />
        <//>
      </section>
    </div>`;
}
