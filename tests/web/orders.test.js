import assert from "node:assert/strict";
import { test } from "node:test";
import { BLANK, broughtForward, follow, poolOf } from "/js/game/orders/sheet.js";

// a - b - c - d in a line. Seat 1 holds a, and d is in the fog.
const BORDERS = { a: ["b"], b: ["a", "c"], c: ["b", "d"], d: ["c"] };
const sceneWith = (...kinds) => ({
  view: {
    you: { seat: 1, deploy_targets: ["a"], ordering: { airlift: false } },
    territories: {
      a: { owner: 1, armies: 9, characters: kinds.map((kind) => ({ kind, seat: 1 })) },
      b: { owner: 2, armies: 1, characters: [] },
    },
  },
  atlas: {
    places: Object.keys(BORDERS).map((id) => ({ id })),
    place: (id) => ({ borders: BORDERS[id] }),
  },
});
const move = (from, to, ...characters) => ({ from, to, armies: "all", characters });

test("an order can start from land that an earlier attack is to take", () => {
  const { targets } = follow(sceneWith(), { ...BLANK, attacks: [move("a", "b")] });
  assert.deepEqual(targets("attacks", "b"), ["c"]);
  assert.deepEqual(targets("fortifies", "b"), ["a"]);
  assert.deepEqual(targets("attacks", "c"), []);
});

test("orders go with the attack that they followed from", () => {
  const recruits = [{ kind: "hero", territory: "c" }];
  const written = { ...BLANK, attacks: [move("b", "c")], fortifies: [move("c", "b")], recruits };
  assert.deepEqual(follow(sceneWith(), written).sheet, BLANK);
});

test("an attack cannot be brought before the one that takes its start", () => {
  const sheet = { ...BLANK, attacks: [move("a", "b"), move("b", "c"), move("a", "b")] };
  assert.equal(broughtForward(sceneWith(), sheet, "attacks", 1), undefined);
  assert.equal(broughtForward(sceneWith(), sheet, "attacks", 2).attacks[2].to, "c");
});

test("wings fly on only from where they were taken", () => {
  const after = (first) => follow(sceneWith("wings"), { ...BLANK, attacks: [first] });
  assert.deepEqual(after(move("a", "d", "wings")).targets("attacks", "d"), ["b", "c"]);
  assert.deepEqual(after(move("a", "d")).targets("attacks", "d"), ["c"]);
});

test("a set adds its place in a rising series, or else its own value", () => {
  const sets = [{ cards: [1, 2, 3], value: 8 }];
  const sheet = { ...BLANK, trades: [{ cards: [1, 2, 3] }] };
  assert.equal(poolOf({ to_deploy: 3, sets, ordering: { set_values: [4, 6] } }, sheet), 7);
  assert.equal(poolOf({ to_deploy: 3, sets, ordering: { set_values: [] } }, sheet), 11);
});

test("a move of no armies takes one once its character is gone", () => {
  const alone = { ...move("a", "b", "hero"), armies: 0 };
  const written = { ...BLANK, attacks: [move("a", "b")], fortifies: [alone] };
  assert.equal(follow(sceneWith("hero"), written).sheet.fortifies[0].armies, 0);
  assert.equal(follow(sceneWith(), written).sheet.fortifies[0].armies, 1);
});
