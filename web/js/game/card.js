import { html } from "/vendor/preact.js";
import { armies } from "../lib/words.js";
import { Icon } from "../ui/icon.js";

/** @type {Record<string, import("../ui/icon.js").IconName>} */
const PICTURES = {
  green: "infantry",
  red: "cavalry",
  blue: "artillery",
  wild: "star",
  infantry: "infantry",
  cavalry: "cavalry",
  artillery: "artillery",
};

export const SET_RULE = "A set is three cards of one suit, or one of each.";

/** @param {You} you */
export const bonusRule = ({ choose_bonus: one, card_bonus: bonus }) =>
  `${one ? "One" : "Each"} territory of yours that it pictures gets ${armies(bonus)} more.`;

/** @typedef {{card: You["hand"][number], atlas: import("../board/atlas.js").Atlas}} CardProps */

/** @param {CardProps} props */
export const Face = ({ card, atlas }) => html`
  <small>${card.suit}</small>
  <${Icon} name=${PICTURES[card.suit]} />
  <span>${card.territory ? atlas.nameOf(card.territory) : "Any suit"}</span>`;

/** @param {CardProps} props */
export const Card = ({ card, atlas }) => html`
  <li class="playing-card suit-${card.suit}"><${Face} card=${card} atlas=${atlas} /></li>`;
