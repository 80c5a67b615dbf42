import { useState } from "/vendor/preact.js";
import { load, save } from "../../lib/saved.js";
import { BLANK, follow } from "./sheet.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {{game: import("../table.js").Game, draft: ReturnType<typeof useDraft>}} PartProps
 */

const MOST_UNDONE = 50;

/** Orders that are not sent yet. They outlast a reload, but not their round.
 * @param {import("../table.js").Game} game */
export function useDraft(game) {
  const { id, round, you } = game.view;
  const key = `orders.${id}.${you?.seat}`;
  const [kept, setKept] = useState(
    () => /** @type {{round: number, sheets: Sheet[]} | null} */ (load(key)),
  );
  const sheets = kept?.round === round ? kept.sheets : [];
  /** @param {Sheet[]} next */
  function keep(next) {
    const draft = next.length ? { round, sheets: next.slice(-MOST_UNDONE) } : null;
    save(key, draft);
    setKept(draft);
  }
  const followed = follow(game, sheets.at(-1) ?? you?.orders ?? BLANK);
  return {
    ...followed,
    unsent: sheets.length > 0,
    /** @param {Partial<Sheet>} changes */
    change: (changes) => keep([...sheets, { ...followed.sheet, ...changes }]),
    undo: () => keep(sheets.slice(0, -1)),
    discard: () => keep([]),
  };
}
