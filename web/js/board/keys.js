import { distance } from "./geometry.js";

/** @typedef {import("./atlas.js").Place} Place */

/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/**
 * Where a key leads: an arrow to the nearest place that way, N and P through those that are lit.
 * @param {string} key in lower case
 * @param {Place} from
 * @param {Place[]} places
 * @param {Place[]} lit
 * @returns {Place | undefined}
 */
export function destination(key, from, places, lit) {
  if (key === "n" || key === "p") {
    const ring = lit.length ? lit : places;
    const index = ring.indexOf(from);
    return key === "n" ? ring[(index + 1) % ring.length] : ring.at(Math.max(index, 0) - 1);
  }
  if (!ARROWS[key]) return undefined;
  const [dx, dy] = ARROWS[key];
  /** @param {Place} place */
  const ahead = (place) => (place.x - from.x) * dx + (place.y - from.y) * dy;
  /** @param {Place} place */
  const effort = (place) => distance(place, from) ** 3 / ahead(place) ** 2;
  return (
    places.filter((place) => ahead(place) > 0).sort((a, b) => effort(a) - effort(b))[0] ?? from
  );
}
