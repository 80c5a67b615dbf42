import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { battlesAlong, chancesOf } from "/js/game/chances.js";
import { freshBattles } from "/js/game/dice.js";
import { moveLabel } from "/js/game/dock/fortify.js";
import { percent } from "/js/game/dock/odds.js";
import { afterTap, onward, traced } from "/js/game/path.js";
import { bestSet, outcomeOf } from "/js/game/sets.js";
import { tell } from "/js/game/story.js";

const PUBLISHED = JSON.parse(readFileSync(new URL("../bots/odds.json", import.meta.url), "utf8"));
const table = {
  rolls: [1, 2, 3].flatMap((ours) =>
    [1, 2].map((defenders) => {
      const ways = PUBLISHED.roll[`${ours}v${defenders}`];
      const outcomes = ways.map((count, lost) => ({
        attacker_losses: lost,
        defender_losses: ways.length - 1 - lost,
        chance: count / 6 ** (ours + defenders),
      }));
      return { attackers: ours + 1, defenders, outcomes };
    }),
  ),
};
const chances = (attackers, garrisons, reserve = 1) =>
  chancesOf(
    attackers,
    garrisons.map((defenders) => ({ defenders, table })),
    reserve,
  );
const near = (got, expected, within = 1e-9) =>
  assert.ok(Math.abs(got - expected) <= within, `${got} is not ${expected}`);

test("a battle's odds are the published ones", () => {
  for (const [row, wins] of PUBLISHED.win.entries()) {
    for (const [column, win] of wins.entries())
      near(chances(row + 2, [column + 1]).wins[0], win, 5e-4);
  }
  near(chances(11, [10]).losses, 7.307799511);
});

test("a path leaves an army behind at each step, and stops at the reserve", () => {
  const [three, two, one] = [855 / 1296, 125 / 216, 15 / 36];
  near(chances(3, [1, 1]).wins[1], two * one);
  near(chances(4, [1, 1], 2).wins[1], three * two);
  assert.equal(chances(3, [1, 1, 1]).wins[2], 0);
});

test("a doubt is never rounded into a certainty, and vast armies get no odds", () => {
  assert.deepEqual([0, 0.004, 0.5, 0.996, 1].map(percent), ["0%", "<1%", "50%", ">99%", "100%"]);
  assert.equal(percent(chances(1000, [1]).wins[0]), ">99%");
  assert.equal(chances(99_999, [99_999]), undefined);
});

const dice = (count, faces = 6) => ({ count, faces, lowest: 1 });
const BORDERS = { home: ["a"], a: ["home", "b", "ally"], b: ["a", "mist"], mist: ["b"], ally: [] };
const atlas = {
  places: Object.keys(BORDERS).map((id) => ({ id })),
  place: (id) => ({ borders: BORDERS[id] }),
  nameOf: (id) => id,
};
const view = {
  now: "2027-01-05T06:01:00Z",
  army_limit: 99_999,
  players: [{ seat: 1, name: "Ada" }],
  territories: {
    home: { owner: 1, armies: 13 },
    ally: { owner: 2, armies: 1 },
    a: { owner: 3, armies: 4 },
    b: { owner: 3, armies: 2 },
  },
  combat: {
    usual: { attacker: dice(3), defender: dice(2), ties: "defender" },
    special: {
      home: { attacker: dice(3, 7), defender: dice(3, 7), ties: "bloodlust" },
      b: { attacker: dice(3), defender: dice(3), ties: "bloodlust" },
    },
    longest_path: 2,
  },
  you: { seat: 1, allies: [1, 2], phase: "attack", escorts: {} },
};
const withYou = (fields) => ({ ...view, you: { ...view.you, ...fields } });

test("each battle of a path is on the view's terms, as far as the fog", () => {
  const escorts = { home: { attacker: dice(3), ties: "bloodlust" } };
  assert.deepEqual(
    battlesAlong(withYou({ escorts }), ["home", "a", "b", "mist", "a"]).map(Object.values),
    [
      [4, "/odds/table?ties=bloodlust&attacker_dice=3,7,1&defender_dice=2,6,1"],
      [2, "/odds/table?ties=bloodlust&attacker_dice=3,6,1&defender_dice=3,6,1"],
    ],
  );
});

test("a path goes on over borders to enemies and into fog, or anywhere with wings", () => {
  const scene = { view, atlas };
  assert.deepEqual(onward(scene, ["home", "a"]), ["b"]);
  assert.deepEqual(afterTap(scene, ["home", "a", "b"], "mist"), ["home", "a", "b", "mist"]);
  assert.deepEqual(afterTap(scene, ["home", "a", "b"], "a"), ["home", "a"]);
  assert.equal(afterTap(scene, ["home", "a"], "mist"), undefined);
  assert.deepEqual(traced(scene, { from: "home", to: "a", further: ["ally", "b"] }), ["home", "a"]);
  const winged = { view: withYou({ escorts: { home: { flies: true } } }), atlas };
  assert.deepEqual(onward(winged, ["home", "a"]), ["b", "mist"]);
  assert.deepEqual(onward(winged, ["home", "a", "x", "y"]), []);
});

test("the dice go once what they say is no longer so, or no longer news", () => {
  const at = "2027-01-05T06:00:00Z";
  const took = { type: "battle", seat: 1, version: 9, at, to: "home", conquered: true };
  const held = { ...took, to: "a", conquered: false };
  assert.deepEqual(freshBattles(view, [{ ...held, version: 8 }, took, held]), [took, held]);
  assert.deepEqual(freshBattles(view, [{ ...took, to: "a" }]), []);
  assert.deepEqual(freshBattles({ ...view, now: "2027-01-05T09:00:00Z" }, [took]), []);
});

const set = (cards, value, ...bonus_territories) => ({ cards, value, bonus_territories });
const trader = {
  ...withYou({
    hand: ["home", "a", "mist", "b", null].map((territory, id) => ({
      id,
      territory,
      suit: territory ? "infantry" : "wild",
    })),
    sets: [set([1, 3, 4], 8), set([0, 1, 2], 8, "home"), set([1, 2, 3], 8), set([2, 3, 4], 4)],
    armies_after_trade: { destruction: { home: 1, a: 1, b: 1 } },
    card_bonus: 2,
  }),
  options: { card_effect: "none" },
};

test("the set on offer spends no wild for nothing, and spares one's own armies", () => {
  assert.deepEqual(bestSet(trader, []).cards, [0, 1, 2]);
  assert.deepEqual(
    bestSet({ ...trader, options: { card_effect: "destruction" } }, []).cards,
    [1, 2, 3],
  );
});

test("any set is three taps away at most", () => {
  for (const { cards } of trader.you.sets) {
    const wishes = cards.map((card) => ({ card, wanted: true }));
    assert.deepEqual(bestSet(trader, [...wishes, { card: 0, wanted: true }]).cards, cards);
  }
});

test("a trade's effect is shown before, with the bonus on top, and named after", () => {
  assert.deepEqual(outcomeOf(trader, trader.you.sets[1], "destruction"), [
    { id: "home", owner: 1, before: 13, after: 3 },
    { id: "a", owner: 3, before: 4, after: 1 },
    { id: "mist" },
  ]);
  const traded = { type: "traded", seat: 1, value: 8, effect: "destruction", changes: { a: -3 } };
  assert.equal(
    tell({ view, atlas }, traded),
    "Ada traded a set for 8 armies, with destruction: a −3.",
  );
});

test("a move of no armies is not called one", () => {
  const labels = [moveLabel(0, []), moveLabel(0, ["hero"]), moveLabel(1, ["hero"])];
  assert.deepEqual(labels, ["Move", "Move the hero", "Move 1 army"]);
});
