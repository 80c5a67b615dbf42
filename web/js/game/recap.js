// What a player is told as a turn starts: their income, and what happened while they were away.
import { territories } from "../lib/words.js";

/** @typedef {Pick<import("./table.js").Game, "view" | "atlas">} Scene */

/**
 * The parts of an income, such as "4 for 14 territories" and "2 for Australia".
 * @param {Scene} scene
 * @param {{base?: number, continents?: Record<string, number>}} income
 * @param {number} held
 */
export function incomeParts({ atlas }, { base, continents = {} }, held) {
  const bonuses = Object.entries(continents).map(
    ([id, bonus]) => `${bonus} for ${atlas.regions.find((region) => region.id === id)?.name}`,
  );
  return [`${base} for ${territories(held)}`, ...bonuses];
}

/** Whether a deadline closed the viewer's last turn. @param {import("./table.js").Game} game */
export function ranOutOfTime({ view, events }) {
  const last = events.findLast(
    ({ type, seat }) => seat === view.you?.seat && ["turn_ended", "turn_missed"].includes(type),
  );
  return last?.type === "turn_ended" && last.reason === "deadline";
}

/** The territories taken from the viewer since their last turn.
 * @param {import("./table.js").Game} game */
export function lostLately({ view, atlas, events }) {
  const seat = view.you?.seat;
  const ended = events.findLastIndex((each) => each.type === "turn_ended" && each.seat === seat);
  const lost = events.slice(ended + 1).filter((each) => each.conquered && each.defender === seat);
  return lost.map((battle) => atlas.nameOf(battle.to));
}
