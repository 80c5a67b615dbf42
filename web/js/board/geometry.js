/** @typedef {{x: number, y: number}} Point */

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
