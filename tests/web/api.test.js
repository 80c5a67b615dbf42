import assert from "node:assert/strict";
import { test } from "node:test";
import { at } from "/js/api/client.js";
import { accepted, Failure } from "/js/api/http.js";

test("what goes into a path cannot leave its place", () => {
  assert.equal(at`/players/${"a/b?c"}/report`, "/players/a%2Fb%3Fc/report");
});

test("a refusal is thrown in the server's words", () => {
  const data = { code: "turn_done", detail: "You have played." };
  assert.throws(() => accepted({ status: 409, data }), { message: data.detail, code: data.code });
  assert.equal(accepted({ status: 304 }).status, 304);
});

test("only a failure that may pass is worth another try", () => {
  const passes = ([status, code]) => new Failure(status, { code }).passing;
  assert.ok([[0], [503], [409, "contended"], [429]].every(passes));
  assert.ok(![[400], [409, "turn_done"], [429, "too_many"]].some(passes));
});
