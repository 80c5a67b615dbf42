import { html, useEffect, useState } from "/vendor/preact.js";
import { at, get } from "../../api/client.js";
import { useLoad } from "../../lib/loading.js";
import { complain } from "../../ui/notices.js";
import { inSteps } from "../orders/playback.js";
import { caption } from "../story.js";
import { Step } from "./parts.js";

const SLOWEST_BEAT = 1100;
const FASTEST_BEAT = 160;
const WHOLE_SHOW = 25_000;

/**
 * Each move with the board that it left, from the oldest, after the board before them all.
 * @param {GameView} view as the last of the moves left it
 * @param {import("../recap.js").Move[]} moves from the newest
 * @returns {import("./replay.js").Past[]}
 */
export function unwound(view, moves) {
  const boards = [];
  let { territories } = view;
  for (const { events, before } of moves) {
    boards.push({ view: { ...view, territories }, events });
    const earlier = Object.entries({ ...territories, ...before });
    territories = Object.fromEntries(earlier.flatMap(([id, held]) => (held ? [[id, held]] : [])));
  }
  return [{ view: { ...view, territories }, events: [] }, ...boards.reverse()];
}

/** @param {GameView} view @param {number} version @returns {Promise<GameView>} */
const viewAt = async (view, version) =>
  version === view.version ? view : get(at`/games/${view.id}?version=${version}`);

/** @param {import("../table.js").Game} game @param {Reel} reel */
async function boardsOf({ view, recap, events }, { seen = 0, round }) {
  if (round) {
    const [before, after] = await Promise.all([viewAt(view, round - 1), viewAt(view, round)]);
    const made = events.filter(({ version }) => version === round);
    return [
      { view: before, events: [] },
      { view: after, events: made },
    ];
  }
  const moves = recap?.moves.filter(({ version }) => version > seen) ?? [];
  return unwound(await viewAt(view, recap?.through ?? view.version), moves);
}

/** @typedef {{seen?: number, round?: number}} Reel the recap's moves after the version `seen`, or
 * the simultaneous round that was resolved at the version `round` */

/** @param {import("./replay.js").ReelProps & {reel: Reel}} props */
export default function Missed({ game, reel, show, close }) {
  const { data: boards, error } = useLoad(async () => {
    const all = await boardsOf(game, reel);
    const steps = all.flatMap((each, place) => (place ? inSteps(all[place - 1], each) : each));
    return steps.filter(({ events }) => !events.length || caption(game, events));
  }, []);
  const [index, setIndex] = useState(0);
  useEffect(() => {
    if (error) complain(error);
    if (error || index === boards?.length) return close();
    if (!boards) return undefined;
    show(boards[index]);
    const beat = Math.max(FASTEST_BEAT, Math.min(SLOWEST_BEAT, WHOLE_SHOW / boards.length));
    const timer = setTimeout(() => setIndex(index + 1), beat);
    return () => clearTimeout(timer);
  }, [boards, index, error]);
  return html`
    <section class="dock replay" aria-label="Missed moves">
      <${Step} title=${reel.round ? "The orders are carried out" : "While you were away"}
        hint=${caption(game, boards?.[index]?.events ?? [])}
        slots=${[html`<button onClick=${close}>Skip</button>`, null, null]}>
        <progress max=${boards?.length} value=${index} aria-label="Moves shown" />
      <//>
    </section>`;
}
