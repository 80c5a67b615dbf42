// Choosing among the sets that the view has found in the hand, and what trading one would do.
import { entry } from "../board/atlas.js";

/**
 * @typedef {You["sets"][number]} CardSet
 * @typedef {{card: number, wanted: boolean}} Wish
 */

/**
 * Each territory that a set pictures, before and after. One out of sight has only its `id`.
 * @param {GameView} view
 * @param {CardSet} set
 * @param {string} [effect]
 * @param {string} [bonus] the one to get the extra armies, where the player can choose
 * @returns {{id: string, owner?: number, before?: number, after?: number}[]}
 */
export function outcomeOf(view, set, effect = "", bonus = set.bonus_territories[0]) {
  const you = /** @type {You} */ (view.you);
  const favoured = you.choose_bonus ? [bonus] : set.bonus_territories;
  return you.hand.flatMap(({ id: card, territory: id }) => {
    if (!id || !set.cards.includes(card)) return [];
    const held = entry(view.territories, id);
    if (!held) return [{ id }];
    const affected = entry(you.armies_after_trade[effect], id) ?? held.armies;
    const extra = favoured.includes(id) ? you.card_bonus : 0;
    const after = Math.min(affected + extra, view.army_limit);
    return [{ id, owner: held.owner, before: held.armies, after }];
  });
}

/** How much better off the player's side is in a territory; less than 0 if worse.
 * @param {GameView} view @param {ReturnType<typeof outcomeOf>[number]} change */
export const gainOf = ({ you }, { owner = -1, before = 0, after = 0 }) =>
  you?.allies.includes(owner) ? after - before : before - after;

/**
 * The set to offer: the one worth most, with the fewest wilds, that does most good on the map.
 * @param {GameView} view
 * @param {Wish[]} wishes cards to have in it or out of it; the earlier ones win where they clash
 */
export function bestSet(view, wishes) {
  const { sets, hand } = /** @type {You} */ (view.you);
  /** @param {CardSet} set */
  const wilds = ({ cards }) =>
    hand.filter(({ id, suit }) => suit === "wild" && cards.includes(id)).length;
  /** @param {CardSet} set */
  const good = (set) =>
    outcomeOf(view, set, view.options.card_effect).reduce((sum, at) => sum + gainOf(view, at), 0);
  let left = sets.toSorted(
    (a, b) => (b.value ?? 0) - (a.value ?? 0) || wilds(a) - wilds(b) || good(b) - good(a),
  );
  for (const { card, wanted } of wishes) {
    const fitting = left.filter(({ cards }) => cards.includes(card) === wanted);
    if (fitting.length) left = fitting;
  }
  return left[0];
}
