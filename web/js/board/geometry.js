/** @typedef {{x: number, y: number}} Point */

/** The share of the sheet from which a border is taken to go round the back of it. */
const ROUND_THE_WORLD = 0.6;

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * How far a point is from its nearest neighbour, at a given rank among all: 0 is the most crowded.
 * @param {Point[]} points
 * @param {number} quantile
 */
export function spacingOf(points, quantile) {
  const gaps = points.map((point) =>
    Math.min(...points.map((other) => (other === point ? Infinity : distance(point, other)))),
  );
  return gaps.sort((a, b) => a - b)[Math.floor(gaps.length * quantile)];
}

/** @param {Point} from @param {Point} to @param {number} share */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/**
 * The way between two neighbours: one straight leg, or, if they lie at opposite edges of the sheet,
 * a leg out by one edge and a leg in by the other.
 * @param {Point} from
 * @param {Point} to
 * @param {{width: number, height: number}} sheet
 * @returns {Point[][]}
 */
export function legsOf(from, to, { width, height }) {
  const [across, down] = [Math.abs(to.x - from.x) / width, Math.abs(to.y - from.y) / height];
  if (Math.max(across, down) < ROUND_THE_WORLD) return [[from, to]];
  const [axis, size] =
    across > down ? /** @type {const} */ (["x", width]) : /** @type {const} */ (["y", height]);
  const [out, back] = from[axis] < to[axis] ? [0, size] : [size, 0];
  const middle = between(from, to, 0.5);
  return [
    [from, { ...middle, [axis]: out }],
    [{ ...middle, [axis]: back }, to],
  ];
}
