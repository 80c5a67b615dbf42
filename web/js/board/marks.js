// How any part of a game's screen draws on the board, or points at it, with no prop passed down.
import { useLayoutEffect, useState } from "/vendor/preact.js";
import { createStore, useStore } from "../lib/store.js";

/**
 * @typedef {"good" | "bad" | "faint"} Tone
 * @typedef {{from: string, to: string, label?: string, tone?: Tone}} ArrowMark
 * @typedef {{at: string, text: string, tone?: Tone}} NoteMark a few letters on a badge, as "5→3"
 *
 * @typedef {object} Marks what the board shows on top of the view
 * @property {string | null} [from]
 * @property {string | null} [to] gets an arrow from `from`, unless one of `arrows` starts there
 * @property {string[]} [sources] where a move can start, or armies can be placed
 * @property {string[]} [targets] where the move from `from` can go
 * @property {string[]} [neighbours] of `from`, when it is only being looked at
 * @property {Map<string, number>} [placed]
 * @property {ArrowMark[]} [arrows]
 * @property {NoteMark[]} [notes]
 * @property {string[]} [follow] territories to bring into the picture, whenever the list changes
 * @property {(id: string) => void} [pick]
 * @property {() => void} [cancel]
 */

const layers = createStore(/** @type {Map<object, Marks>} */ (new Map()));

/** Puts marks on the board for as long as the calling component is shown. @param {Marks} marks */
export function useMarks(marks) {
  const [owner] = useState({});
  useLayoutEffect(() => layers.set(new Map(layers.get()).set(owner, marks)));
  useLayoutEffect(
    () => () => layers.set(new Map([...layers.get()].filter(([each]) => each !== owner))),
    [],
  );
}

/** Arrows and notes add up. Of any other mark, the last one holds.
 * @param {Marks[]} all @returns {Marks} */
export const merged = (all) =>
  Object.assign({}, ...all, {
    arrows: all.flatMap(({ arrows }) => arrows ?? []),
    notes: all.flatMap(({ notes }) => notes ?? []),
  });

/** @param {Marks} own */
export const useAllMarks = (own) => merged([own, ...useStore(layers).values()]);

/** The territories last pointed at. A new list is a new wish, even for the same ones. */
export const sought = createStore(/** @type {string[]} */ ([]));

/** Uncovers the map, moves it to these territories, and lights them. It picks nothing.
 * @param {string[]} ids */
export const showPlaces = (...ids) => sought.set(ids);
