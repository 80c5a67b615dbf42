import assert from "node:assert/strict";
import { test } from "node:test";
import { entry } from "/js/board/atlas.js";
import { distance, spacingOf } from "/js/board/geometry.js";
import { destination } from "/js/board/keys.js";
import { legibleFrom } from "/js/board/labels.js";
import { sketch } from "/js/board/sketch.js";

const place = (id, x, y, borders = []) => ({ id, name: id, x, y, borders });

test("spacing ranks each point's gap to its nearest neighbour", () => {
  const points = [place("a", 0, 0), place("b", 3, 4), place("c", 3, 24)];
  assert.deepEqual([spacingOf(points, 0), spacingOf(points, 0.9)], [5, 20]);
});

test("a territory can be called constructor", () => {
  assert.equal(entry({}, "constructor"), undefined);
  assert.equal(entry({ constructor: 3 }, "constructor"), 3);
});

test("an arrow goes to the nearest place that way, and stays at the edge", () => {
  const all = [
    place("home", 0, 0),
    place("east", 10, 0),
    place("askew", 2, 7),
    place("far", 30, 0),
  ];
  const reached = ["arrowright", "arrowdown", "arrowleft", "x"].map(
    (key) => destination(key, all[0], all, [])?.id,
  );
  assert.deepEqual(reached, ["east", "askew", "home", undefined]);
});

test("N and P go round the lit places", () => {
  const [a, b, c, d] = [..."abcd"].map((id, x) => place(id, x, 0));
  const go = (key, from) => destination(key, from, [a, b, c, d], [b, d]);
  assert.deepEqual([go("n", a), go("n", d), go("p", a), go("p", b)], [b, b, d, d]);
});

test("a name waits for more zoom the nearer the badge below it is", () => {
  const zooms = (gap) =>
    legibleFrom({ places: [place("Upper", 0, 0), place("Lower", 0, gap)], spacing: 40 });
  assert.ok(zooms(40)[0] > zooms(80)[0]);
  assert.equal(zooms(40)[1], 0);
});

test("a sketch has one line for each border, with a head if it is one-way", () => {
  const territories = [place("a", 0, 0, ["b"]), place("b", 9, 0, ["a", "c"]), place("c", 9, 9)];
  const lines = sketch({ territories }).links.map(({ between, path }) => [
    between.join(),
    path.split("M").length - 1,
  ]);
  assert.deepEqual(lines, [
    ["a,b", 1],
    ["b,c", 2],
  ]);
});

test("a sketch parts territories that share a point, and keeps them on the sheet", () => {
  const drawing = sketch({ territories: [..."abc"].map((id) => place(id, 5, 5)) });
  const points = Object.values(drawing.territories).map(({ label: [x, y] }) => ({ x, y }));
  assert.ok(points.every(({ x, y }) => x > 0 && x < drawing.width && y > 0 && y < drawing.height));
  assert.ok(points.every((point, index) => distance(point, points.at(index - 1)) > 34));
});
