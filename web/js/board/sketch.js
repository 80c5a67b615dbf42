// Draws an uploaded map, which has only points and borders. Each territory is the land nearest to
// its point. Neighbours meet, others keep a strait between them, and every border gets a line.
import { between, distance, legsOf, spacingOf } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

const SPACING = 90;
const REACH = 0.85 * SPACING;
const STRAIT = 7;
const CORNERS = 22;
const BADGE_ROOM = 18;
/** How far a line keeps from a badge that is not its own: under half of what parts two badges. */
const BERTH = 26;

/** @param {Point} point */
const pair = ({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`;

/** Scales points to a usual spacing, and parts those whose badges would cover each other.
 * @param {Point[]} given */
function spreadOut(given) {
  const extent = Math.max(1e-9, ...given.map((point) => distance(point, given[0])));
  // One far outlier must not blow the map up without bound.
  const scale = SPACING / Math.max(spacingOf(given, 0.5), extent / 60);
  const points = given.map(({ x, y }, index) => ({
    x: (x - given[0].x) * scale + Math.cos(index) / 10,
    y: (y - given[0].y) * scale + Math.sin(index) / 10,
  }));
  for (let pass = 0; pass < 12; pass++) {
    points.forEach((point, index) => {
      for (const other of points.slice(0, index)) {
        const overlap = (0.6 * SPACING) / distance(point, other) - 1;
        if (overlap <= 0) continue;
        const moved = between(point, other, -overlap / 2);
        Object.assign(other, between(other, point, -overlap / 2));
        Object.assign(point, moved);
      }
    });
  }
  const left = Math.min(...points.map(({ x }) => x)) - SPACING;
  const top = Math.min(...points.map(({ y }) => y)) - SPACING;
  return points.map(({ x, y }) => ({ x: x - left, y: y - top }));
}

/** Cuts off what lies past halfway from `own` to `other`, and `gap` more.
 * @param {Point[]} outline @param {Point} own @param {Point} other @param {number} gap */
function cut(outline, own, other, gap) {
  const length = distance(own, other);
  /** @param {Point} point */
  const past = ({ x, y }) =>
    ((x - own.x) * (other.x - own.x) + (y - own.y) * (other.y - own.y)) / length - length / 2 + gap;
  return outline.flatMap((corner, index) => {
    const next = outline[(index + 1) % outline.length];
    const [here, there] = [past(corner), past(next)];
    const crossing = here * there < 0 ? [between(corner, next, here / (here - there))] : [];
    return here <= 0 ? [corner, ...crossing] : crossing;
  });
}

/** @param {Point} centre @param {number} seed */
const island = (centre, seed) =>
  Array.from({ length: CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / CORNERS;
    const radius =
      REACH * (0.9 + 0.06 * Math.sin(3 * angle + seed) + 0.04 * Math.sin(seed * corner));
    return { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
  });

/** A straight stroke, but for a bend round each badge in its way.
 * @param {Point} from @param {Point} to @param {Point[]} badges */
function stroke(from, to, badges) {
  const length = distance(from, to);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const bends = badges
    .map(({ x, y }) => ({
      along: (x - from.x) * dx + (y - from.y) * dy,
      aside: (y - from.y) * dx - (x - from.x) * dy,
    }))
    .filter(({ along, aside }) => along > 0 && along < length && Math.abs(aside) < BERTH)
    .sort((a, b) => a.along - b.along)
    .map(({ along, aside }) => {
      const half = Math.sqrt(BERTH ** 2 - aside ** 2);
      const [start, end] = [-half, half].map((by) => between(from, to, (along + by) / length));
      return `L${pair(start)}A${BERTH},${BERTH} 0 0 ${Number(aside > 0)} ${pair(end)}`;
    });
  return `M${pair(from)}${bends.join("")}L${pair(to)}`;
}

/** @param {Point[][]} legs @param {Point[]} badges @param {boolean} oneWay drawn with an arrowhead */
function line(legs, badges, oneWay) {
  /** @param {Point} point @param {Point} towards @param {number} by */
  const short = (point, towards, by) => between(point, towards, by / distance(point, towards));
  const [[from, next], [last, to]] = [legs[0], legs[legs.length - 1]];
  const [start, end] = [short(from, next, BADGE_ROOM), short(to, last, BADGE_ROOM)];
  const shaft = legs
    .map(([a, b]) => stroke(a === from ? start : a, b === to ? end : b, badges))
    .join("");
  if (!oneWay) return shaft;
  const base = short(to, last, BADGE_ROOM + 10);
  const [dx, dy] = [(end.y - base.y) / 2, (base.x - end.x) / 2];
  const barbs = [1, -1].map((side) => pair({ x: base.x + side * dx, y: base.y + side * dy }));
  return `${shaft}M${barbs[0]}L${pair(end)}L${barbs[1]}`;
}

/** @param {MapDocument} map @returns {MapDrawing} */
export function sketch(map) {
  const points = spreadOut(map.territories);
  const sheet = {
    width: Math.max(...points.map(({ x }) => x)) + SPACING,
    height: Math.max(...points.map(({ y }) => y)) + SPACING,
  };
  const lands = map.territories.map(({ id, borders }, index) => ({
    id,
    borders: new Set(borders),
    ...points[index],
  }));
  /** @type {MapDrawing["links"]} */
  const links = [];
  const shapes = lands.map((land, index) => {
    let outline = island(land, index + 1);
    lands.forEach((other, otherIndex) => {
      if (other === land) return;
      const [out, back] = [land.borders.has(other.id), other.borders.has(land.id)];
      if (distance(land, other) < 2 * (REACH + STRAIT)) {
        outline = cut(outline, land, other, out || back ? 0 : STRAIT);
      }
      if (out && (!back || index < otherIndex)) {
        const path = line(legsOf(land, other, sheet), points, !back);
        links.push({ between: [land.id, other.id], path });
      }
    });
    const path = outline.length ? `M${outline.map(pair).join("L")}z` : "";
    return [land.id, { path, label: [land.x, land.y] }];
  });
  return {
    ...sheet,
    territories: Object.fromEntries(shapes),
    links,
    backdrop: "",
    credit: "",
  };
}
