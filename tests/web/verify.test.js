import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { verify } from "/js/record/verify.js";

const seed = Buffer.alloc(32, 7);
const commitment = createHash("sha256").update(seed).digest("hex");

/** A record of one roll, one die each, made by docs/dice.md with Node's own hashes. */
function record(forgery = {}) {
  const number = Buffer.from([0, 0, 0, 0, 0, 0, 0, 1]);
  const bytes = createHash("shake256").update(seed).update("battle").update(number).digest();
  const [attack, defence] = bytes.filter((byte) => byte < 210).map((byte) => 1 + (byte % 6));
  const die = { count: 1, faces: 6, lowest: 1 };
  const battle = {
    type: "battle",
    number: 1,
    ties: "defender",
    attacker_dice: die,
    defender_dice: die,
    attacker_armies: 2,
    defender_armies: 1,
    roll_count: 1,
    rolls: [{ attacker: [attack], defender: [defence] }],
    attacker_losses: Number(attack <= defence),
    defender_losses: Number(attack > defence),
  };
  return {
    game: { dice: { seed: seed.toString("hex") } },
    battles: 1,
    events: [{ ...battle, ...forgery }],
  };
}

test("an honest record passes", () => {
  assert.equal(verify(record(), commitment), 1);
});

test("another seed, a missing battle, a forged roll and a forged loss are each caught", () => {
  assert.throws(() => verify(record(), "00"), /not the one promised/);
  assert.throws(() => verify(record({ number: 2 }), commitment), /missing/);
  for (const forgery of [{ rolls: [{ attacker: [7], defender: [1] }] }, { attacker_losses: 2 }]) {
    assert.throws(() => verify(record(forgery), commitment), /Battle 1 does not follow/);
  }
});
