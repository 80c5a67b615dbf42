import assert from "node:assert/strict";
import { test } from "node:test";
import { at } from "/js/api/client.js";
import { accepted, Failure } from "/js/api/http.js";
import { gameAfter } from "/js/api/my-games.js";
import { faultsInWords } from "/js/api/refusals.js";

test("what goes into a path cannot leave its place", () => {
  assert.equal(at`/players/${"a/b?c"}/report`, "/players/a%2Fb%3Fc/report");
});

const refusal = (status, data, headers) => () =>
  accepted({ status, data, headers: new Headers(headers) });

test("a refusal is worded from its code, and else in the server's words", () => {
  const unknown = { code: "comet", detail: "A comet has struck." };
  assert.throws(refusal(409, unknown), { message: unknown.detail, code: unknown.code });
  assert.throws(
    refusal(403, { code: "same_ip", detail: "Play with `same_ip`." }),
    /“Same network”/,
  );
  assert.throws(refusal(423, { code: "game_locked", seconds_left: 300 }), /you can play in 5:00/);
  assert.throws(refusal(429, { code: "rate_limited" }, { "retry-after": "3412" }), /in 57 min/);
  assert.throws(refusal(413, { message: "Request Entity Too Large" }), /too big/);
  assert.equal(refusal(304)().status, 304);
});

test("a field's fault is told under the form's label, with no code point", () => {
  const space = { field: "name", kind: "invalid", detail: "name: A name has no space (U+0020)." };
  const many = { field: "count", kind: "range", detail: "count: ...", limits: { maximum: 50 } };
  const labels = { name: "Name", count: "How many" };
  assert.equal(
    faultsInWords([space, many], (field) => labels[field]),
    "Name: A name has no space. How many: The most is 50.",
  );
});

test("Next game goes through every game that waits, from the most urgent", () => {
  const game = (id, until, waits = "you") => ({ id, next: { waits_for: waits, until } });
  const games = [game("late", "2027-03"), game("idle", null, "players"), game("soon", "2027-01")];
  const after = (id) => gameAfter(games, id)?.id;
  assert.deepEqual(["idle", "soon", "late"].map(after), ["soon", "late", "soon"]);
  assert.equal(gameAfter(games.slice(0, 2), "late"), undefined);
});

test("only a failure that may pass is worth another try", () => {
  const passes = ([status, code]) => new Failure(status, { code }).passing;
  assert.ok([[0], [503], [409, "contended"], [429]].every(passes));
  assert.ok(![[400], [409, "turn_done"], [429, "too_many"]].some(passes));
});
