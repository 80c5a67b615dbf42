import { html } from "/vendor/preact.js";
import { listed } from "../../lib/words.js";
import { nameAt, nameOf } from "../../ui/emblem.js";
import { Countdown, Moment } from "../../ui/time.js";
import { tell } from "../story.js";
import { CutShort } from "./begin.js";
import { Step } from "./parts.js";

/** @param {import("../table.js").Game} game @returns {[string, Children]} */
function holdUp({ view, skew }) {
  const { lock, you, deadline } = view;
  const late = view.players.filter(({ status, turn }) => status === "playing" && turn !== "done");
  const names = listed((view.mover ? [nameAt(view, view.mover)] : late.map(nameOf)).slice(0, 6));
  if (lock && lock.seat !== you?.seat) {
    return [
      `${nameAt(view, lock.seat)} is playing`,
      html`If they stop, the lock lapses in <${Countdown} to=${lock.expires_at} skew=${skew} />.`,
    ];
  }
  if (you?.may_begin_at) {
    return ["Your armies rest", html`You can begin at <${Moment} at=${you.may_begin_at} />.`];
  }
  const by = deadline && html`<${Moment} at=${deadline} />`;
  if (names) return [`Waiting for ${names}`, by && html`They have until ${by}.`];
  if (view.status === "allocating") return ["All have allocated", "The board is about to open."];
  return ["Everyone has played", by && html`The next round starts at ${by}.`];
}

/** @param {import("./parts.js").StepProps} props */
export default function Wait({ game }) {
  const { you, players } = game.view;
  const [title, hint] = holdUp(game);
  const status = players.find(({ seat }) => seat === you?.seat)?.status;
  const role = { playing: "", eliminated: "You are out. ", forfeited: "You have forfeited. " };
  const lately = game.events.slice(-12).map((event) => tell(game, event));
  return html`
    <${Step} title=${title} hint=${html`${status ? role[status] : "You are watching. "}${hint}`}>
      ${status === "playing" && html`<${CutShort} game=${game} />`}
      <ul class="ticker">
        ${lately
          .filter(Boolean)
          .slice(-3)
          .map((line) => html`<li>${line}</li>`)}
      </ul>
    <//>`;
}
