// A round's orders while they are written: where each can lead, given those before it.
import { entry } from "../../board/atlas.js";

/**
 * @typedef {NonNullable<You["orders"]>} Sheet
 * @typedef {Sheet["attacks"][number]} Move
 * @typedef {"attacks" | "fortifies"} MoveList
 * @typedef {import("../recap.js").Scene} Scene
 * @typedef {GameView & {you: You & {ordering: NonNullable<You["ordering"]>}}} OrderingView
 */

/** @type {Sheet} */
export const BLANK = { trades: [], placements: {}, attacks: [], fortifies: [], recruits: [] };

/** @param {Sheet} sheet */
export const armiesPlaced = (sheet) => Object.values(sheet.placements).reduce((a, b) => a + b, 0);

/** The armies that are sure to be there to place. @param {You} you @param {Sheet} sheet */
export function poolOf(you, sheet) {
  const values = sheet.trades.map(
    ({ cards }, index) =>
      you.ordering?.set_values[index] ??
      you.sets.find((set) => set.cards.every((card) => cards.includes(card)))?.value ??
      0,
  );
  return values.reduce((a, b) => a + b, you.to_deploy);
}

/** Follows the moves as if each attack wins, and leaves out those that cannot follow.
 * @param {Scene} scene @param {Sheet} written */
export function follow({ view, atlas }, written) {
  const { you } = /** @type {OrderingView} */ (view);
  const seen = Object.entries(view.territories);
  const own = seen.filter(([, { owner }]) => owner === you.seat).map(([id]) => id);
  const friendly = new Set([...own, ...you.deploy_targets]);
  const land = new Set(own);
  const posts = seen.flatMap(([at, { characters }]) =>
    characters.filter(({ seat }) => seat === you.seat).map(({ kind }) => ({ kind, at })),
  );
  /** @param {string} id */
  const posted = (id) => [...new Set(posts.filter(({ at }) => at === id).map(({ kind }) => kind))];
  /** @param {string} id */
  const flies = (id) =>
    posted(id).includes("wings") ||
    (own.includes(id) && entry(view.territories, id)?.characters.some((c) => c.kind === "wings"));

  /** @param {MoveList} list @param {string} from */
  function targets(list, from) {
    if (!land.has(from)) return [];
    const anywhere = flies(from) || (list === "fortifies" && you.ordering.airlift);
    const reach = anywhere ? atlas.places.map(({ id }) => id) : atlas.place(from).borders;
    /** @param {string} id */
    const fits = (id) =>
      list === "attacks" ? !friendly.has(id) : friendly.has(id) || land.has(id);
    return reach.filter((id) => id !== from && fits(id));
  }

  /** Who could go along with each move. @type {Record<MoveList, Character[][]>} */
  const escorts = { attacks: [], fortifies: [] };
  /** @param {MoveList} list */
  const possible = (list) =>
    written[list].flatMap((move) => {
      if (!targets(list, move.from).includes(move.to)) return [];
      const present = posted(move.from);
      const characters = move.characters.filter((kind) => present.includes(kind));
      escorts[list].push(present);
      posts.push(...characters.map((kind) => ({ kind, at: move.to })));
      if (list === "attacks") land.add(move.to);
      // Only characters can go with no army.
      return [{ ...move, characters, armies: move.armies || (characters.length ? 0 : 1) }];
    });

  const [attacks, fortifies] = [possible("attacks"), possible("fortifies")];
  const recruits = written.recruits.filter(({ territory }) => land.has(territory));
  const placements = Object.fromEntries(
    Object.entries(written.placements).filter(([id]) => friendly.has(id)),
  );
  const sheet = { ...written, placements, attacks, fortifies, recruits };
  return { sheet, land: [...land], targets, escorts };
}

/** The sheet with a move one place earlier, unless it has to follow the one that is there.
 * @param {Scene} scene @param {Sheet} sheet @param {MoveList} list @param {number} index */
export function broughtForward(scene, sheet, list, index) {
  if (!index) return undefined;
  const swapped = sheet[list].toSpliced(index - 1, 2, sheet[list][index], sheet[list][index - 1]);
  const changed = follow(scene, { ...sheet, [list]: swapped }).sheet;
  return changed[list].length === swapped.length ? changed : undefined;
}
