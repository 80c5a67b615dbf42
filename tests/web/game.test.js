import assert from "node:assert/strict";
import { test } from "node:test";
import { percent, question } from "/js/game/dock/odds.js";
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

test("a doubt is never rounded into a certainty", () => {
  assert.deepEqual([0, 0.004, 0.5, 0.996, 1].map(percent), ["0%", "<1%", "50%", ">99%", "100%"]);
});

test("odds are asked for on the view's terms, and not at all in the fog", () => {
  const dice = (count, faces = 6) => ({ count, faces, lowest: 1 });
  const usual = { attacker: dice(3), defender: dice(2), ties: "defender" };
  const special = { keep: { attacker: dice(3, 7), defender: dice(3, 7), ties: "bloodlust" } };
  const view = {
    territories: { field: { armies: 9 }, keep: { armies: 4 } },
    combat: { usual, special },
  };
  const asked = (from, to) => decodeURIComponent(question(view, from, to, 2));
  assert.equal(
    asked("field", "keep"),
    "/odds?attackers=9&defenders=4&reserve=2&ties=defender&attacker_dice=3,6,1&defender_dice=3,7,1",
  );
  assert.match(asked("keep", "field"), /ties=bloodlust&attacker_dice=3,7,1&defender_dice=2,6,1$/);
  assert.equal(asked("field", "mist"), "");
});
