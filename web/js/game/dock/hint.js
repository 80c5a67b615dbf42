import { html, useEffect, useMemo } from "/vendor/preact.js";
import { me } from "../../api/me.js";
import { signedIn } from "../../api/session.js";
import { load, save } from "../../lib/saved.js";
import { useStore } from "../../lib/store.js";

/** By the phase of the turn. @type {Record<string, string>} */
const HINTS = {
  begin: "Your lands have the mark beside “You”. Take all the others to win.",
  deploy: "Pile your armies on one border. A whole continent pays the bonus on its sign.",
  attack: "Attack where you have more armies. You see the odds before any die is rolled.",
  occupy: "One army always stays behind. Bring the rest if the front has moved on.",
  fortify: "Move idle armies from the rear towards the front.",
  orders: "Everyone plans in secret, and all orders are then carried out together.",
};

/** For one who has finished no game. Each lasts for its step, and does not come back.
 * @param {{view: GameView}} props */
export function Hint({ view: { you } }) {
  const account = useStore(me);
  const isNew = Boolean(account && !account.wins && !account.losses);
  const step = you?.phase ?? (you?.actions.includes("begin") ? "begin" : "");
  const key = `hints.${signedIn.get()}`;
  /** @type {string[]} */
  const shown = useMemo(() => load(key) ?? [], [step]);
  const text = isNew && !shown.includes(step) && HINTS[step];
  useEffect(() => void (text && save(key, [...shown, step])), [text]);
  return text && html`<p class="brief hint" role="note">${text}</p>`;
}
