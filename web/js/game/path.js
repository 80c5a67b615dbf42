// A path of attacks as it is traced on the map: the territory to attack from, then its targets.
import { entry } from "../board/atlas.js";

/** @typedef {Pick<import("./table.js").Game, "view" | "atlas">} Scene */

/** Where a path can go next. @param {Scene} scene @param {string[]} path */
export function onward({ view, atlas }, path) {
  const [from, , ...then] = path;
  if (then.length >= view.combat.longest_path) return [];
  const reach = entry(view.you?.escorts, from)?.flies
    ? atlas.places.map(({ id }) => id)
    : atlas.place(path[path.length - 1]).borders;
  /** @param {string} id */
  const friendly = (id) => view.you?.allies.includes(entry(view.territories, id)?.owner ?? -1);
  return reach.filter((id) => !friendly(id) && !path.includes(id));
}

/** The path that has been picked, as far as the board still allows it.
 * @param {Scene} scene @param {{from?: string, to?: string, further: string[]}} plan */
export function traced(scene, { from, to, further }) {
  if (!from || !to) return [];
  const path = [from, to];
  for (const id of further) {
    if (!onward(scene, path).includes(id)) break;
    path.push(id);
  }
  return path;
}

/** A tap adds to a path, or cuts it back to there. Undefined if it is about something else.
 * @param {Scene} scene @param {string[]} path @param {string} id */
export function afterTap(scene, path, id) {
  if (path.includes(id)) return path.slice(0, path.indexOf(id) + 1);
  return onward(scene, path).includes(id) ? [...path, id] : undefined;
}
