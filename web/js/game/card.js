import { html } from "/vendor/preact.js";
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

/** @param {{card: You["hand"][number], atlas: import("../board/atlas.js").Atlas}} props */
export const Card = ({ card, atlas }) => html`
  <li class="playing-card suit-${card.suit}">
    <small>${card.suit}</small>
    <${Icon} name=${PICTURES[card.suit]} />
    <span>${card.territory ? atlas.nameOf(card.territory) : "Any suit"}</span>
  </li>`;
