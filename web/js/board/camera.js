// A gesture only moves or stretches the stage's layer: nothing is laid out, painted or rendered
// again. Once a zoom has come to rest, the stage is drawn at its new size, with badges to suit.
import { wantsStillness } from "../lib/timing.js";
import { badgeSize } from "./labels.js";

/** @typedef {import("./geometry.js").Point} Point @typedef {ReturnType<typeof createCamera>} Camera */

const MARGIN = 36;
const CLEARANCE = 76; // of the dice and the zoom buttons, which lie over the map
const GLIDE = 320;
const REST = 140;
const LOOKING = 4000; // for so long after a gesture, the picture is the player's own
// Pixels between the badges of a crowded part of the map.
const LEGIBLE = 11; // with less, a badge has no room for its number
const TAPPABLE = 25;
const COMFORTABLE = 37;
const CLOSE_UP = 76;
const CLOSEST = 170;

/** @param {number} low @param {number} value @param {number} high */
const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/** @param {Point[]} points */
function boundsOf(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  return { left, top, width, height, centre: { x: left + width / 2, y: top + height / 2 } };
}

/**
 * @param {HTMLElement} frame the window onto the map
 * @param {HTMLElement} stage the map
 * @param {import("./atlas.js").Atlas} atlas
 * @param {(zoom: number) => void} drawn told of each zoom that the stage is drawn at
 */
export function createCamera(frame, stage, { drawing, spacing }, drawn) {
  let [width, height] = [frame.clientWidth, frame.clientHeight];
  let now = { x: 0, y: 0, zoom: 0 };
  let goal = now;
  let drawnAt = Number.NaN;
  let [gliding, resting] = [0, 0];
  /** The zoom to go back to after a close-up, unless the player has chosen another since. */
  let overview = 0;
  let handledAt = -Infinity;

  const wholeMap = () => Math.min(width / drawing.width, height / drawing.height) * 0.98;
  /** @param {number} zoom */
  const allowed = (zoom) => clamp(wholeMap(), zoom, Math.max(wholeMap(), CLOSEST / spacing));

  function position() {
    const offset = `${Math.round(now.x)}px, ${Math.round(now.y)}px`;
    stage.style.transform = `translate(${offset}) scale(${now.zoom / drawnAt})`;
  }

  function redraw() {
    if (drawnAt === now.zoom) return;
    drawnAt = now.zoom;
    stage.style.width = `${drawing.width * drawnAt}px`;
    stage.style.height = `${drawing.height * drawnAt}px`;
    stage.style.setProperty("--badge", `${badgeSize(spacing * drawnAt)}px`);
    stage.toggleAttribute("data-distant", spacing * drawnAt < LEGIBLE);
    position();
    drawn(drawnAt);
  }

  /** @param {typeof now} to */
  function put({ x, y, zoom }) {
    if (zoom !== now.zoom) {
      clearTimeout(resting);
      resting = setTimeout(redraw, REST);
    }
    /** @param {number} offset @param {number} spare */
    const inReach = (offset, spare) =>
      clamp(Math.min(spare, 0) - 2 * MARGIN, offset, Math.max(spare, 0) + 2 * MARGIN);
    now = {
      x: inReach(x, width - drawing.width * zoom),
      y: inReach(y, height - drawing.height * zoom),
      zoom,
    };
    position();
  }

  /** @param {typeof now} to */
  function jump(to) {
    cancelAnimationFrame(gliding);
    put(to);
    goal = now;
  }

  /** @param {typeof now} to */
  function glide(to) {
    if (wantsStillness()) {
      jump(to);
      return redraw();
    }
    cancelAnimationFrame(gliding);
    goal = to;
    const [from, start] = [now, performance.now()];
    const step = () => {
      const left = (1 - Math.min(1, (performance.now() - start) / GLIDE)) ** 3;
      /** @param {keyof typeof now} key */
      const mixed = (key) => to[key] + (from[key] - to[key]) * left;
      put({ x: mixed("x"), y: mixed("y"), zoom: mixed("zoom") });
      if (left) gliding = requestAnimationFrame(step);
      else redraw();
    };
    step();
  }

  /** @param {Point} point @param {number} zoom */
  const centredOn = ({ x, y }, zoom) => ({
    x: width / 2 - x * zoom,
    y: height / 2 - y * zoom,
    zoom,
  });
  const middle = { x: drawing.width / 2, y: drawing.height / 2 };

  /** @param {number} factor @param {Point} fixed in the frame */
  function zoomed(factor, fixed) {
    overview = 0;
    const zoom = allowed(now.zoom * factor);
    const ratio = zoom / now.zoom;
    return { x: fixed.x - (fixed.x - now.x) * ratio, y: fixed.y - (fixed.y - now.y) * ratio, zoom };
  }

  /** @param {typeof now} to */
  function handle(to) {
    handledAt = performance.now();
    jump(to);
  }

  /** The greatest zoom at which a box leaves a margin. @param {ReturnType<typeof boundsOf>} box @param {number} margin */
  const fitting = (box, margin) =>
    Math.min((width - 2 * margin) / (box.width || 1), (height - 2 * margin) / (box.height || 1));

  const camera = {
    /** @param {number} dx @param {number} dy */
    pan: (dx, dy) => handle({ ...now, x: now.x + dx, y: now.y + dy }),
    /** @param {number} factor @param {Point} fixed */
    pinch: (factor, fixed) => handle(zoomed(factor, fixed)),
    /** @param {number} factor */
    zoom: (factor) => glide(zoomed(factor, { x: width / 2, y: height / 2 })),
    showAll() {
      overview = 0;
      glide(centredOn(middle, allowed(0)));
    },

    /** The whole map if a finger can hit its badges, or else the part around `home`.
     * @param {Point} [home] */
    start(home = middle) {
      overview = 0;
      const zoom = allowed(wholeMap() * spacing > TAPPABLE ? 0 : COMFORTABLE / spacing);
      const { x, y } = centredOn(home, zoom);
      /** @param {number} offset @param {number} spare */
      const snug = (offset, spare) => (spare > 0 ? spare / 2 : clamp(spare, offset, 0));
      const spare = { x: width - drawing.width * zoom, y: height - drawing.height * zoom };
      jump({ x: snug(x, spare.x), y: snug(y, spare.y), zoom });
      redraw();
    },

    /** Whether the map is too small for its numbers to show. */
    isDistant: () => goal.zoom * spacing < LEGIBLE,

    /** @param {Point} point */
    sees({ x, y }) {
      const [across, down] = [goal.x + x * goal.zoom, goal.y + y * goal.zoom];
      return across > 0 && across < width && down > 0 && down < height;
    },

    /** Fills the frame with these points, or moves in on one. @param {Point[]} points */
    show(points) {
      const box = boundsOf(points);
      const zoom = Math.min(fitting(box, MARGIN), Math.max(goal.zoom, CLOSE_UP / spacing));
      overview = 0;
      glide(centredOn(box.centre, allowed(zoom)));
    },

    /** Brings these points into view, unless the player is looking at something else. If they lie
     * too far apart to be read together, the last one will do. @param {Point[]} points */
    follow(points) {
      if (performance.now() - handledAt < LOOKING || camera.reveal(points)) return;
      const box = boundsOf(points);
      const zoom = fitting(box, MARGIN);
      if (zoom * spacing < TAPPABLE) return void camera.reveal(points.slice(-1));
      overview ||= goal.zoom;
      glide(centredOn(box.centre, allowed(zoom)));
    },

    /** Moves in on these points, and says whether it could. Where the whole map is in view, it
     * holds still. @param {Point[]} points */
    closeUp(points) {
      const box = boundsOf(points);
      const least = overview || goal.zoom;
      const fits = fitting(box, Math.min(CLEARANCE, height / 5));
      if (fits < least || (least < 1.05 * wholeMap() && least * spacing > TAPPABLE)) return false;
      overview = least;
      glide(centredOn(box.centre, allowed(clamp(least, CLOSE_UP / spacing, fits))));
      return true;
    },

    /** Undoes the zoom of a close-up. */
    pullBack() {
      if (overview) glide(zoomed(overview / now.zoom, { x: width / 2, y: height / 2 }));
    },

    /** Pans as little as brings these points into view, if they fit, from wherever a glide is
     * heading. @param {Point[]} points */
    reveal(points) {
      const { zoom } = goal;
      const box = boundsOf(points);
      if (zoom <= wholeMap() && points.every(camera.sees)) return true;
      const [leastX, leastY] = [MARGIN - box.left * zoom, MARGIN - box.top * zoom];
      const mostX = width - MARGIN - (box.left + box.width) * zoom;
      const mostY = height - MARGIN - (box.top + box.height) * zoom;
      if (leastX > mostX || leastY > mostY) return false;
      const [x, y] = [clamp(leastX, goal.x, mostX), clamp(leastY, goal.y, mostY)];
      if (x !== goal.x || y !== goal.y) glide({ x, y, zoom });
      return true;
    },

    /** Takes in the frame's size, and says whether its width has changed. */
    measure() {
      const [before, whole] = [width, goal.zoom <= wholeMap()];
      [width, height] = [frame.clientWidth, frame.clientHeight];
      if (whole || goal.zoom < wholeMap()) {
        jump(centredOn(middle, wholeMap()));
        redraw();
      }
      return width !== before;
    },
  };
  return camera;
}
