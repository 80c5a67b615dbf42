import { html, useState } from "/vendor/preact.js";
import { Named } from "../../board/names.js";
import { count, moment } from "../../lib/words.js";
import { Emblem } from "../../ui/emblem.js";
import { Icon } from "../../ui/icon.js";
import { complain } from "../../ui/notices.js";
import { Moment } from "../../ui/time.js";
import { Roll } from "../dice.js";
import { tell } from "../story.js";

/** @param {{battle: GameEvent}} props */
function Rolls({ battle }) {
  const [open, setOpen] = useState(false);
  const rolls = battle.rolls ?? [];
  if (rolls.length === 1) return html`<${Roll} roll=${rolls[0]} />`;
  return html`
    <button class="link" aria-expanded=${open} onClick=${() => setOpen(!open)}>
      ${count(battle.roll_count ?? 0, "roll")}
    </button>
    ${open && rolls.map((roll) => html`<${Roll} roll=${roll} />`)}`;
}

/** The log by rounds, with the newest round and the newest event first.
 * @param {GameEvent[]} events @param {number} present the round that the last of them is in */
function byRound(events, present) {
  const rounds = [{ round: present, events: /** @type {GameEvent[]} */ ([]) }];
  for (const event of events.toReversed()) {
    if (event.type === "round_started") rounds.push({ round: (event.round ?? 1) - 1, events: [] });
    else rounds.at(-1)?.events.push(event);
  }
  return rounds;
}

/** @param {{game: import("../table.js").Game, event: GameEvent, text: string, timed: boolean}} props */
const Line = ({ game, event, text, timed }) => html`
  <li class=${event.conquered ? "conquest" : ""}>
    ${event.seat && html`<${Emblem} seat=${event.seat} />`}
    <div>
      ${timed && html`<${Moment} at=${event.at} />`}
      <${Named} atlas=${game.atlas} text=${text} /> ${event.rolls && html`<${Rolls} battle=${event} />`}
    </div>
  </li>`;

/** @param {{game: import("../table.js").Game, replay: () => void}} props */
export default function Log({ game, replay }) {
  const lines = byRound(game.events, game.view.round).flatMap(({ round, events }) => {
    const told = events
      .map((event) => ({ event, text: tell(game, event) }))
      .filter(({ text }) => text);
    return [
      html`<li key=${round} class="round">${round ? `Round ${round}` : "The opening"}</li>`,
      ...told.map(({ event, text }, index) => {
        const timed = !index || moment(event.at) !== moment(told[index - 1].event.at);
        const key = `${event.version} ${event.number} ${text}`;
        return html`<${Line} key=${key} game=${game} event=${event} text=${text} timed=${timed} />`;
      }),
    ];
  });
  return html`
    <button onClick=${replay}><${Icon} name="play" />Replay the game</button>
    <ol class="log">${lines}</ol>
    ${
      game.since > 0 &&
      html`
      <button class="quiet" onClick=${() => game.loadEarlier().catch(complain)}>Show earlier</button>`
    }`;
}
