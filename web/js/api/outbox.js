// A command is written down with its Idempotency-Key before it is sent, and struck out only when
// the server has accepted or refused it. So it survives a reload, and a repeat has no effect.
import { loadAll, save } from "../lib/saved.js";
import { createStore } from "../lib/store.js";
import { backOff } from "../lib/timing.js";
import { asPlayer, at } from "./client.js";
import { accepted, Failure, newKey } from "./http.js";
import { signedIn } from "./session.js";

// The server remembers a key for 24 hours. After that a repeat could act a second time.
const LIFETIME = 23 * 3_600_000;

/**
 * @typedef {object} Command
 * @property {string} key
 * @property {string | null} player
 * @property {string} game
 * @property {string} action
 * @property {object} body
 * @property {number} [version] it is to be refused if the game has moved on from this
 * @property {number} written
 */

/** @type {Map<string, {game: string, answer: Promise<Played>}>} */
const underWay = new Map();

/** The server's reason, while it fails to take a command that is still being sent. */
export const delay = createStore("");

/** @param {Command} command @returns {Promise<Played>} */
async function deliver({ key, player, game, action, body, version, written }) {
  const strikeOut = () => save(`outbox.${key}`, null);
  for (let attempt = 0; Date.now() - written < LIFETIME; attempt++) {
    // It stays written down, to go out when its player is back.
    if (signedIn.get() !== player) throw new Error("Sign in again to send your last move.");
    try {
      const headers = { "idempotency-key": key, ...(version && { "if-match": `"${version}"` }) };
      const parts = { body, headers };
      const { data } = accepted(await asPlayer("POST", at`/games/${game}/${action}`, parts));
      strikeOut();
      return data;
    } catch (error) {
      if (error instanceof Failure && !error.passing && error.status !== 401) {
        strikeOut();
        throw error;
      }
      delay.set(error instanceof Failure && error.status ? error.message : "");
      await backOff(attempt);
    }
  }
  strikeOut();
  throw new Error("A move could not be sent for a day, and has been dropped.");
}

/** @param {Command} command */
function start(command) {
  const answer = deliver(command).finally(() => {
    underWay.delete(command.key);
    delay.set("");
  });
  underWay.set(command.key, { game: command.game, answer });
  return answer;
}

/**
 * Sends a command, for as long as it takes. Rejects with the server's refusal.
 * @param {string} game
 * @param {string} action
 * @param {object} [body]
 * @param {number} [version]
 */
export function command(game, action, body = {}, version = undefined) {
  const player = signedIn.get();
  const fresh = { key: newKey(), player, game, action, body, version, written: Date.now() };
  save(`outbox.${fresh.key}`, fresh);
  return start(fresh);
}

/** Sends what an earlier page left unanswered. */
export function resumeCommands() {
  /** @type {Command[]} */
  const left = loadAll("outbox.");
  return left
    .filter((each) => each.player === signedIn.get() && !underWay.has(each.key))
    .map(start);
}

/** @param {string} game */
export const commandUnderWay = (game) =>
  [...underWay.values()].find((each) => each.game === game)?.answer;
