import { html } from "/vendor/preact.js";
import { SIGNUP_WORDS, useSignup } from "../account/signup.js";
import { send } from "../api/client.js";
import { newKey } from "../api/http.js";
import { adopt, farewell } from "../api/session.js";
import { go, route } from "../lib/router.js";
import { load, save } from "../lib/saved.js";
import { useStore } from "../lib/store.js";
import { Backdrop } from "../ui/backdrop.js";
import { Form } from "../ui/form.js";
import { lazy } from "../ui/lazy.js";

const Entrance = lazy(() => import("../account/entrance.js"));

/** The secret outlasts a reload, so a second try finds the guest and the game of the first. */
async function playNow() {
  const secret = load("guest-secret") ?? newKey();
  save("guest-secret", secret);
  const guest = await send("POST", "/guests", { secret }).catch((error) => {
    if (!error.passing) save("guest-secret", null);
    throw error;
  });
  go("games", guest.game);
  adopt(guest.name, guest);
  save("guest-secret", null);
}

/** Stands in for any page that needs an account. That page follows once there is one. */
export default function Welcome() {
  const why = useStore(farewell);
  const signup = useSignup();
  const playing = html`
    <${Form} submit=${playNow} action="Play now">
      <p>Take on two computer players. No name, no password.</p>
    <//>`;
  const front = html`
    ${signup === "open" ? playing : signup && html`<p>${SIGNUP_WORDS[signup]}</p>`}
    <div class="row">
      ${signup && signup !== "closed" && html`<a class="button grow" href="#/sign-up">Sign up</a>`}
      <a class="button grow" href="#/sign-in">Sign in</a>
    </div>`;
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
        ${why && html`<p class="refusal" role="alert">${why}</p>`}
        ${route.get()[0] || why ? html`<${Entrance} />` : front}
      </section>
    </div>`;
}
