/** The most arrows that one rival's turn leaves on the map. */
const TRAIL = 8;

/** Where a move was made. @param {GameEvent} event */
export const sceneOf = ({ type, from, to, placements }) =>
  type === "deployed" ? Object.keys(placements ?? {}) : [from, to].flatMap((id) => id ?? []);

/**
 * Marks for what another player has just done, until the viewer acts. Fog blanks a territory.
 * @param {GameEvent[]} events
 * @param {number | undefined} seat the viewer's
 * @param {number} opened the version that the viewer first saw
 * @returns {import("./marks.js").Marks}
 */
export function latestAction(events, seat, opened) {
  const moves = events.filter(
    (event) => event.version > opened && (sceneOf(event).length || event.type === "turn_began"),
  );
  const last = moves.findLast((event) => sceneOf(event).length || event.seat === seat);
  if (!last || last.seat === seat) return {};
  const upToLast = moves.slice(0, moves.indexOf(last) + 1);
  const start = upToLast.findLastIndex(
    (event) => event.type === "turn_began" || event.seat !== last.seat,
  );
  /** @type {Map<string, import("./marks.js").ArrowMark>} */
  const arrows = new Map();
  for (const { type, from, to } of upToLast.slice(start + 1)) {
    if (!from || !to || type === "occupied") continue;
    arrows.set(`${from} ${to}`, { from, to, tone: type === "battle" ? "bad" : "faint" });
  }
  return { arrows: [...arrows.values()].slice(-TRAIL), follow: sceneOf(last) };
}
