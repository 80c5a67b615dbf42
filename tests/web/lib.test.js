import assert from "node:assert/strict";
import { test } from "node:test";
import { createStore } from "/js/lib/store.js";
import { coalesce } from "/js/lib/timing.js";
import { armies, duration, listed, signed } from "/js/lib/words.js";

test("numbers and lists read as English", () => {
  assert.deepEqual([0, 1, 2].map(armies), ["0 armies", "1 army", "2 armies"]);
  assert.deepEqual([-3, 0, 3].map(signed), ["−3", "+0", "+3"]);
  assert.equal(listed(["Peru", "Siam", "Ural"]), "Peru, Siam and Ural");
});

test("a duration gets coarser as it grows, and is never negative", () => {
  const seconds = [-5, 0.2, 599, 600, 3600, 3660, 47 * 3600, 48 * 3600];
  assert.deepEqual(
    seconds.map((each) => duration(each * 1000)),
    ["0:00", "0:01", "9:59", "10 min", "1 h", "1 h 1 min", "47 h", "2 days"],
  );
});

test("a store tells of each change until the watcher leaves", () => {
  const store = createStore(1);
  const seen = [];
  const leave = store.watch(() => seen.push(store.get()));
  for (const value of [1, 2, 2, 3]) store.set(value);
  leave();
  store.set(4);
  assert.deepEqual(seen, [2, 3]);
});

test("any number of calls during a run lead to one more run", async () => {
  let runs = 0;
  const run = coalesce(async () => void runs++);
  await Promise.all([run(), run(), run(), run()]);
  assert.equal(runs, 2);
});
