import { html, useEffect, useMemo, useState } from "/vendor/preact.js";
import { at, get } from "../../api/client.js";
import { useLoad } from "../../lib/loading.js";
import { complain } from "../../ui/notices.js";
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

/** Plays the recap's moves that are later than the version `seen`.
 * @param {import("./replay.js").ReelProps & {seen: number}} props */
export default function Missed({ game, seen, show, close }) {
  const [{ view, recap }] = useState(game);
  const through = recap?.through ?? view.version;
  const { data: last, error } = useLoad(
    async () => (through === view.version ? view : get(at`/games/${view.id}?version=${through}`)),
    [],
  );
  const moves = recap?.moves.filter(({ version }) => version > seen) ?? [];
  const boards = useMemo(() => last && unwound(last, moves), [last]);
  const [index, setIndex] = useState(0);
  useEffect(() => {
    if (error) complain(error);
    if (error || index > moves.length) return close();
    if (!boards) return undefined;
    show(boards[index]);
    const beat = Math.max(FASTEST_BEAT, Math.min(SLOWEST_BEAT, WHOLE_SHOW / boards.length));
    const timer = setTimeout(() => setIndex(index + 1), beat);
    return () => clearTimeout(timer);
  }, [boards, index, error]);
  const shown = Math.min(index, moves.length);
  return html`
    <section class="dock replay" aria-label="Missed moves">
      <${Step} title="While you were away" hint=${caption(game, boards?.[shown].events ?? [])}
        slots=${[html`<button onClick=${close}>Skip</button>`, null, null]}>
        <progress max=${moves.length} value=${shown} aria-label="Moves shown" />
      <//>
    </section>`;
}
