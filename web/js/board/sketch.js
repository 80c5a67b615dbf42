// Draws an uploaded map, which has only points and borders. Each territory is the land nearest to
// its point. Neighbours meet, others keep a strait between them, and every border gets a line.
import { between, distance, spacingOf } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

const SPACING = 90;
const REACH = 0.85 * SPACING;
const STRAIT = 7;
const CORNERS = 22;
const BADGE_ROOM = 18;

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

/** @param {Point} from @param {Point} to @param {boolean} oneWay drawn with an arrowhead */
function line(from, to, oneWay) {
  const length = distance(from, to);
  const end = between(to, from, BADGE_ROOM / length);
  const shaft = `M${pair(between(from, to, BADGE_ROOM / length))}L${pair(end)}`;
  if (!oneWay) return shaft;
  const base = between(to, from, (BADGE_ROOM + 10) / length);
  const [dx, dy] = [(end.y - base.y) / 2, (base.x - end.x) / 2];
  const barbs = [1, -1].map((side) => pair({ x: base.x + side * dx, y: base.y + side * dy }));
  return `${shaft}M${barbs[0]}L${pair(end)}L${barbs[1]}`;
}

/** @param {MapDocument} map @returns {MapDrawing} */
export function sketch(map) {
  const points = spreadOut(map.territories);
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
        links.push({ between: [land.id, other.id], path: line(land, other, !back) });
      }
    });
    const path = outline.length ? `M${outline.map(pair).join("L")}z` : "";
    return [land.id, { path, label: [land.x, land.y] }];
  });
  return {
    width: Math.max(...points.map(({ x }) => x)) + SPACING,
    height: Math.max(...points.map(({ y }) => y)) + SPACING,
    territories: Object.fromEntries(shapes),
    links,
    backdrop: "",
    credit: "",
  };
}
