import { html, useState } from "/vendor/preact.js";
import { armies, capitalised } from "../../lib/words.js";
import { Segments, withValue } from "../../ui/form.js";
import { IconButton } from "../../ui/icon.js";
import { Card } from "../card.js";
import { Order, Step } from "./parts.js";

/** @typedef {NonNullable<You["orders"]>["trades"][number]} Exchange */

const EFFECTS = "Choose what it does to all three territories: cut each to 1 army, or double it.";

/** Offers the sets that the view has found in the hand, the best first.
 * @param {object} props
 * @param {import("../table.js").Game} props.game
 * @param {boolean} props.forced
 * @param {() => void} props.decline
 * @param {{sets: You["sets"], take: (trade: Exchange) => void}} [props.later] for a trade that is
 *   written among a round's orders, and not made at once
 */
export default function Trade({ game, forced, decline, later }) {
  const you = /** @type {You} */ (game.view.you);
  const [turns, setTurns] = useState(0);
  const [wishedBonus, setBonus] = useState("");
  const [effect, setEffect] = useState(/** @type {Exchange["effect"]} */ (null));
  const sets = (later ?? you).sets.toSorted(
    (a, b) =>
      (b.value ?? 0) - (a.value ?? 0) || b.bonus_territories.length - a.bonus_territories.length,
  );
  const index = turns % sets.length;
  const { cards, value, bonus_territories: own } = sets[index];
  const choosing = you.choose_bonus && own.length > 1;
  const bonus = own.includes(wishedBonus) ? wishedBonus : own[0];
  const body = { cards, effect, bonus_territory: choosing ? bonus : null };
  const undecided = you.trade_effects.length > 0 && !effect;
  const advice = forced ? "Your hand is full." : "Trade it before you deploy, or save it.";
  const offer = value === null ? "Trade" : `Trade for ${armies(value)}`;
  const buttons = html`
    ${!forced && html`<button onClick=${decline}>Keep my cards</button>`}
    ${
      later
        ? html`
          <button class="primary" disabled=${undecided} onClick=${() => later.take(body)}>
            ${offer}
          </button>`
        : html`
          <${Order} game=${game} action="trade" body=${body} ready=${!undecided} tone="primary">
            ${offer}
          <//>`
    }`;
  return html`
    <${Step} title=${forced ? "Trade a set" : "You hold a set"} buttons=${buttons}
      hint=${undecided ? EFFECTS : advice}>
      <ul class="cards small">
        ${you.hand
          .filter((card) => cards.includes(card.id))
          .map((card) => html`<${Card} card=${card} atlas=${game.atlas} />`)}
      </ul>
      ${
        sets.length > 1 &&
        html`
        <${IconButton} icon="next" label="Another set (${index + 1} of ${sets.length})"
          onClick=${() => setTurns(index + 1)} />`
      }
      ${
        choosing &&
        html`
        <select aria-label="Territory for the extra armies" value=${bonus}
          onChange=${withValue(setBonus)}>
          ${own.map((id) => html`<option value=${id}>Bonus on ${game.atlas.nameOf(id)}</option>`)}
        </select>`
      }
      ${
        you.trade_effects.length > 0 &&
        html`
        <${Segments} label="Effect on the pictured territories" value=${effect} set=${setEffect}
          choices=${you.trade_effects.map((each) => [each, capitalised(each)])} />`
      }
    <//>`;
}
