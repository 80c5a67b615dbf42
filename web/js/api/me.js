import { createStore } from "../lib/store.js";
import { coalesce } from "../lib/timing.js";
import { get } from "./client.js";
import { signedIn, suspension } from "./session.js";

/** The signed-in player's own account, once it has arrived. */
export const me = createStore(/** @type {Me | null} */ (null));

signedIn.watch(() => me.set(null));

export const refreshMe = coalesce(async () => {
  const asker = signedIn.get();
  const account = asker && (await get("/me").catch(() => null));
  if (!account || asker !== signedIn.get()) return;
  me.set(account);
  suspension.set("");
});
