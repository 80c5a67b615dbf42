import { send } from "../api/client.js";
import { me } from "../api/me.js";
import { go } from "../lib/router.js";

/** Creates a game and opens it. A guest's changes no rating.
 * @param {{seats: number, options: Partial<Options>, map?: string, name?: string, bots?: string[]}} setup */
export async function createGame(setup) {
  const options = { ...setup.options, ...(me.get()?.guest && { scoreless: true }) };
  go("games", (await send("POST", "/games", { ...setup, options })).id);
}

/** A private classic game against two computer players. @param {string} level */
export const quickGame = (level) =>
  createGame({
    seats: 3,
    bots: [level, level],
    options: { turns: "sequential", cards: "progressive", private: true },
  });

/** The same map, rules and computer players. People's seats wait to be taken. @param {GameView} view */
export const playAgain = ({ seats, map, options, players }) =>
  createGame({ seats, map, options, bots: players.flatMap(({ bot }) => bot ?? []) });
