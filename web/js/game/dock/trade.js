import { html, useState } from "/vendor/preact.js";
import { armies, capitalised } from "../../lib/words.js";
import { Segments, withValue } from "../../ui/form.js";
import { IconButton } from "../../ui/icon.js";
import { Card } from "../card.js";
import { Order, Step } from "./parts.js";

const EFFECTS = "Choose what it does to all three territories: cut each to 1 army, or double it.";

/** Offers the sets that the view has found in the hand, the best first.
 * @param {{game: import("../table.js").Game, decline: () => void}} props */
export default function Trade({ game, decline }) {
  const you = /** @type {You} */ (game.view.you);
  const [turns, setTurns] = useState(0);
  const [wishedBonus, setBonus] = useState("");
  const [effect, setEffect] = useState(/** @type {string | undefined} */ (undefined));
  const sets = you.sets.toSorted(
    (a, b) =>
      (b.value ?? 0) - (a.value ?? 0) || b.bonus_territories.length - a.bonus_territories.length,
  );
  const index = turns % sets.length;
  const { cards, value, bonus_territories: own } = sets[index];
  const choosing = you.choose_bonus && own.length > 1;
  const bonus = own.includes(wishedBonus) ? wishedBonus : own[0];
  const body = { cards, effect, bonus_territory: choosing ? bonus : undefined };
  const undecided = you.trade_effects.length > 0 && !effect;
  const advice = you.must_trade ? "Your hand is full." : "Trade it before you deploy, or save it.";
  const buttons = html`
    ${!you.must_trade && html`<button onClick=${decline}>Keep my cards</button>`}
    <${Order} game=${game} action="trade" body=${body} ready=${!undecided} tone="primary">
      ${value === null ? "Trade" : `Trade for ${armies(value)}`}
    <//>`;
  return html`
    <${Step} title=${you.must_trade ? "Trade a set" : "You hold a set"} buttons=${buttons}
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
