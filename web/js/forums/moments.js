// A moment is a version of a game, which its page opens in the replay.
import { link } from "../lib/router.js";

/** @param {{game: string, version: number}} moment */
export const linkTo = ({ game, version }) => link("games", game, String(version));

/** @param {string} pasted */
export function momentIn(pasted) {
  if (!pasted.trim()) return null;
  const [, game, version] = pasted.trim().match(/#\/games\/(\w+)\/(\d+)$/) ?? [];
  if (!game) throw new Error("That is no link to a moment. Press “Link” in a game's replay.");
  return { game, version: Number(version) };
}
