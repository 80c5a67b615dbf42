// A simultaneous round is one version. This takes it apart into steps, each with its board.

/**
 * @typedef {import("../dock/replay.js").Past} Past
 * @typedef {GameView["territories"]} Territories
 */

/** By how much an event changes each territory's armies. @param {GameEvent} event */
function changesOf({ type, from, to, armies, conquered, ...event }) {
  const moved = conquered ? 1 : 0;
  if (type === "deployed") return Object.entries(event.placements ?? {});
  if (type === "traded") return Object.entries(event.changes ?? {});
  if (type === "recruited") return [[event.territory, -(armies ?? 0)]];
  if (type === "battle") {
    const [lost, destroyed] = [event.attacker_losses ?? 0, event.defender_losses ?? 0];
    return [
      [from, -lost - moved],
      [to, moved - destroyed],
    ];
  }
  const marches = type === "occupied" || type === "fortified";
  return marches
    ? [
        [from, -(armies ?? 0)],
        [to, armies ?? 0],
      ]
    : [];
}

/** What is out of sight stays as it was. @param {Territories} territories @param {GameEvent} event */
function after(territories, event) {
  const board = new Map(Object.entries(territories));
  for (const [id, by] of /** @type {[string, number][]} */ (changesOf(event))) {
    const held = board.get(id);
    if (!held) continue;
    const owner = event.conquered && id === event.to ? (event.seat ?? held.owner) : held.owner;
    board.set(id, { ...held, owner, armies: Math.max(0, held.armies + by) });
  }
  return Object.fromEntries(board);
}

/** The steps from the board `before` to a version. Any other version is one step.
 * @param {Past} before @param {Past} version @returns {Past[]} */
export function inSteps(before, version) {
  if (!version.events.some(({ type }) => type === "orders_opened")) return [version];
  /** @type {Past[]} */
  const steps = [];
  let { territories } = before.view;
  for (const event of version.events) {
    if (event.type === "round_started") break;
    territories = after(territories, event);
    // The move in belongs to its battle.
    const earlier = event.type === "occupied" ? (steps.pop()?.events ?? []) : [];
    steps.push({ view: { ...before.view, territories }, events: [...earlier, event] });
  }
  return [...steps, { ...version, events: [] }];
}
