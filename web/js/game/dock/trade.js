import { html, useState } from "/vendor/preact.js";
import { useMarks } from "../../board/marks.js";
import { Named } from "../../board/names.js";
import { armies, capitalised } from "../../lib/words.js";
import { nameAt } from "../../ui/emblem.js";
import { Segments, withValue } from "../../ui/form.js";
import { bonusRule, Face, SET_RULE } from "../card.js";
import { bestSet, gainOf, outcomeOf } from "../sets.js";
import { Order, Step } from "./parts.js";

/**
 * @typedef {import("../table.js").Game} Game
 * @typedef {NonNullable<You["orders"]>["trades"][number]} Exchange
 * @typedef {object} TradeProps
 * @property {Game} game
 * @property {() => void} decline
 * @property {(trade: Exchange) => void} [take] for a trade that is written among a round's orders
 */

/** @type {Record<string, string>} */
const EFFECTS = {
  destruction: "Destruction cuts each pictured territory down, whoever owns it.",
  reproduction: "Reproduction doubles each pictured territory, whoever owns it.",
  confusion: "Choose what the set does to each pictured territory.",
};

/** The pictured territories before and after, in a list and on the map.
 * @param {{game: Game, outcome: ReturnType<typeof outcomeOf>}} props */
function Outcome({ game: { view, atlas }, outcome }) {
  const rows = outcome.map((change) => {
    const { id, owner, before, after } = change;
    const gain = gainOf(view, change);
    /** @type {import("../../board/marks.js").Tone} */
    const tone = gain > 0 ? "good" : gain < 0 ? "bad" : "faint";
    const whose = owner === view.you?.seat ? "yours" : nameAt(view, owner);
    return before === undefined
      ? { at: id, text: "?", tone, whose: "out of sight" }
      : { at: id, text: gain ? `${before}→${after}` : `${before}`, tone, whose };
  });
  const notes = rows.filter(({ tone }) => tone !== "faint");
  useMarks({ notes, follow: notes.map(({ at }) => at) });
  return html`
    <ul class="outcome" aria-label="The pictured territories">
      ${rows.map(
        ({ at, text, tone, whose }) => html`
          <li>
            <span><${Named} atlas=${atlas} text=${atlas.nameOf(at)} /> <small>${whose}</small></span>
            <b class=${tone}>${text}</b>
          </li>`,
      )}
    </ul>`;
}

/** @param {TradeProps} props */
function Offer({ game, decline, take }) {
  const { view, atlas } = game;
  const you = /** @type {You} */ (view.you);
  const [wishes, setWishes] = useState(/** @type {import("../sets.js").Wish[]} */ ([]));
  const [wishedBonus, setBonus] = useState("");
  const [effect, setEffect] = useState(/** @type {Exchange["effect"]} */ (null));
  const set = bestSet(view, wishes);
  const { cards, value, bonus_territories: own } = set;
  const choosing = you.choose_bonus && own.length > 1;
  const bonus = own.includes(wishedBonus) ? wishedBonus : own[0];
  const acting = effect ?? view.options.card_effect;
  const outcome = outcomeOf(view, set, acting, bonus);
  const lost = outcome
    .filter(({ owner = -1 }) => you.allies.includes(owner))
    .reduce((sum, change) => sum + Math.max(0, -gainOf(view, change)), 0);

  const several = you.sets.length > 1;
  const hint = html`
    ${lost > 0 && html`<strong class="warning">Your side loses ${armies(lost)}.</strong>`}
    ${" "}${EFFECTS[acting] ?? `${SET_RULE} ${bonusRule(you)}`} ${several && "Tap a card to swap it in or out."}`;
  const body = { cards, effect, bonus_territory: choosing ? bonus : null };
  const ready = !you.trade_effects.length || Boolean(effect);
  const tone = lost ? "danger" : "primary";
  const offer = value === null ? "Trade" : `Trade for ${armies(value)}`;
  const slots = [
    !you.must_trade && html`<button onClick=${decline}>Keep my cards</button>`,
    take
      ? html`<button class=${tone} disabled=${!ready} onClick=${() => take(body)}>${offer}</button>`
      : html`<${Order} game=${game} action="trade" tone=${tone} ready=${ready} body=${body}>${offer}<//>`,
  ];
  return html`
    <${Step} title=${you.must_trade ? "Trade a set: your hand is full" : "You hold a set"}
      slots=${slots} hint=${hint}>
      <div class="cards small" role="group" aria-label="Your cards">
        ${you.hand.map((card) => {
          const taken = cards.includes(card.id);
          return html`
            <button class="playing-card suit-${card.suit}" aria-pressed=${taken}
              onClick=${() => setWishes([{ card: card.id, wanted: !taken }, ...wishes])}>
              <${Face} card=${card} atlas=${atlas} />
            </button>`;
        })}
      </div>
      <${Outcome} game=${game} outcome=${outcome} />
      ${
        choosing &&
        html`
        <select aria-label="Territory for the extra armies" value=${bonus}
          onChange=${withValue(setBonus)}>
          ${own.map((id) => html`<option value=${id}>+${you.card_bonus} on ${atlas.nameOf(id)}</option>`)}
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

/** Each new hand is a fresh choice. @param {TradeProps} props */
export default function Trade(props) {
  const hand = props.game.view.you?.hand.map(({ id }) => id).join();
  return html`<${Offer} key=${hand} ...${props} />`;
}
