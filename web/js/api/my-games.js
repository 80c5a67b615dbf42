// The games that the player is still in: one list, for the lobby, the tab's title and Next game.
import { isMyMove } from "../lib/next.js";
import { createStore } from "../lib/store.js";
import { coalesce } from "../lib/timing.js";
import { reasonOf } from "../lib/words.js";
import { at, get } from "./client.js";
import { signedIn } from "./session.js";

const BETWEEN_READS = 1000; // a computer's turn sends a burst of pushes

export const myGames = createStore(/** @type {{data?: GameSummary[], error?: string}} */ ({}));

signedIn.watch(() => myGames.set({}));

/** @type {GameView | undefined} */
let onShow;

/** @param {GameSummary} game */
const patched = (game) =>
  onShow?.id === game.id && onShow.version >= game.version ? { ...game, next: onShow.next } : game;

/** The game on show is read anyway, so it tells the list. @param {GameView} [view] */
export function noteGame(view) {
  onShow = view;
  const { data } = myGames.get();
  if (data && view) myGames.set({ ...myGames.get(), data: data.map(patched) });
}

export const refreshMyGames = coalesce(async () => {
  const asker = signedIn.get();
  if (!asker) return;
  try {
    const games = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await get(at`/me/games?current=true&cursor=${cursor}`);
      games.push(...page.items);
      cursor = page.next;
    }
    if (asker === signedIn.get()) myGames.set({ data: games.map(patched) });
  } catch (error) {
    myGames.set({ ...myGames.get(), error: reasonOf(error) });
  }
  await new Promise((resolve) => setTimeout(resolve, BETWEEN_READS));
});

/**
 * The game to go on to: the most urgent other one, or the one after this, so that all come round.
 * @param {GameSummary[]} games
 * @param {string} id
 */
export function gameAfter(games, id) {
  /** @param {GameSummary} game */
  const urgency = (game) => `${game.next?.until} ${game.id}`;
  const due = games.filter(isMyMove).sort((a, b) => (urgency(a) < urgency(b) ? -1 : 1));
  const following = due[(due.findIndex((game) => game.id === id) + 1) % due.length];
  return following?.id === id ? undefined : following;
}
