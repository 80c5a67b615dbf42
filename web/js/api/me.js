import { isMyMove } from "../lib/next.js";
import { createStore } from "../lib/store.js";
import { coalesce } from "../lib/timing.js";
import { at, get } from "./client.js";
import { signedIn } from "./session.js";

const BETWEEN_READS = 1000; // a computer's turn sends a burst of pushes

/** The signed-in player's own account, once it has arrived. */
export const me = createStore(/** @type {Me | null} */ (null));

signedIn.watch(() => me.set(null));

export const refreshMe = coalesce(async () => {
  const asker = signedIn.get();
  const account = asker && (await get("/me").catch(() => null));
  if (account && asker === signedIn.get()) me.set(account);
});

/** The player's games, as last heard of. */
export const myGames = createStore(/** @type {(GameView | GameSummary)[]} */ ([]));

signedIn.watch(() => myGames.set([]));

/** Takes in what a page has read for itself. @param {(GameView | GameSummary)[]} games */
export function noteGames(games) {
  const known = new Map(myGames.get().map((game) => [game.id, game]));
  for (const game of games) {
    if (game.version >= (known.get(game.id)?.version ?? 0)) known.set(game.id, game);
  }
  myGames.set([...known.values()].filter(({ next }) => next?.task));
}

export const refreshMyGames = coalesce(async () => {
  const asker = signedIn.get();
  // The games that one is still in come first.
  for (let cursor = ""; asker; ) {
    const page = await get(at`/me/games?cursor=${cursor}`).catch(() => null);
    if (!page || asker !== signedIn.get()) break;
    noteGames(page.items);
    if (!page.next || page.items.at(-1)?.standing === "out") break;
    cursor = page.next;
  }
  await new Promise((resolve) => setTimeout(resolve, BETWEEN_READS));
});

/**
 * The game to go on to: the most urgent other one, or the one after this, so that all come round.
 * @param {(GameView | GameSummary)[]} games
 * @param {string} id
 */
export function gameAfter(games, id) {
  /** @param {GameView | GameSummary} game */
  const urgency = (game) => `${game.next?.until} ${game.id}`;
  const due = games.filter(isMyMove).sort((a, b) => (urgency(a) < urgency(b) ? -1 : 1));
  const following = due[(due.findIndex((game) => game.id === id) + 1) % due.length];
  return following?.id === id ? undefined : following;
}
