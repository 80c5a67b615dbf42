// The words for a game's `next`, which the lobby and the dock share.
import { nameAt } from "../ui/emblem.js";
import { listed, moment } from "./words.js";

/** @typedef {GameView | GameSummary} Game */

/** Whether the viewer has a move to make. Another's lock soon passes. @param {Game} game */
export const isMyMove = ({ next }) => next?.waits_for === "you" || next?.waits_for === "lock";

/** Those who hold the game up: in a sequential one, only the mover. @param {Game} game */
export const awaited = (game) =>
  listed((game.mover ? [game.mover] : (game.next?.seats ?? [])).map((seat) => nameAt(game, seat)));

/** When the viewer can play, and until when. Empty if no time is theirs. @param {Game} game */
export function myTimes({ next }) {
  const [earliest, latest, until] = [next?.earliest, next?.latest, next?.until].map(
    (time) => time && moment(time),
  );
  if (!latest) return until ? `Play by ${until}.` : "";
  if (next?.earliest === next?.latest) {
    return `You can begin at ${latest}${until ? `, and have until ${until}` : ""}.`;
  }
  return `Your turn comes by ${latest} at the latest${earliest ? `, but not before ${earliest}` : ""}.`;
}

/** @param {Game} game */
export const bootWarning = ({ next }) =>
  next?.if_missed
    ? `If you miss this turn, ${next.if_missed === "boot" ? "you are booted" : "the others can vote to boot you"}.`
    : "";
