import assert from "node:assert/strict";
import { test } from "node:test";
import { lostLately, ranOutOfTime } from "/js/game/recap.js";
import { tell } from "/js/game/story.js";

const scene = {
  view: {
    you: { seat: 1 },
    players: [
      { seat: 1, name: "Ada" },
      { seat: 2, name: null },
    ],
  },
  atlas: { nameOf: (id) => id ?? "an unseen land", regions: [{ id: "au", name: "Australia" }] },
};
const conquest = (to, defender) => ({ type: "battle", seat: 2, to, defender, conquered: true });

test("a battle is told as far as the viewer saw it", () => {
  const seen = { ...conquest("Peru", 1), from: "Brazil", attacker_losses: 0, defender_losses: 3 };
  assert.equal(tell(scene, seen), "Player 2 took Peru from Brazil: lost 0, destroyed 3.");
  const foggy = { ...seen, from: null, attacker_losses: null };
  assert.equal(tell(scene, foggy), "Player 2 took Peru from an unseen land: destroyed 3.");
});

test("an income is told with its parts", () => {
  const income = {
    type: "income",
    seat: 1,
    reason: "turn",
    armies: 6,
    base: 4,
    territory_count: 14,
  };
  assert.equal(
    tell(scene, { ...income, continents: { au: 2 } }),
    "Ada received 6 armies: 4 for 14 territories and 2 for Australia.",
  );
});

test("an event of a newer server is passed over", () => {
  assert.equal(tell(scene, { type: "comet" }), "");
});

test("losses count from the viewer's last turn, and only their own", () => {
  const ended = { type: "turn_ended", seat: 1 };
  const events = [conquest("Siam", 1), ended, conquest("Peru", 1), conquest("Ural", 3)];
  assert.deepEqual(lostLately({ ...scene, events }), ["Peru"]);
});

test("a turn cut short is news until the next is missed", () => {
  const cut = { type: "turn_ended", seat: 1, reason: "deadline" };
  assert.ok(ranOutOfTime({ ...scene, events: [cut] }));
  assert.ok(!ranOutOfTime({ ...scene, events: [cut, { type: "turn_missed", seat: 1 }] }));
});
