import { html } from "/vendor/preact.js";
import { gameAfter, myGames } from "../../api/my-games.js";
import { link } from "../../lib/router.js";
import { useStore } from "../../lib/store.js";
import { armies, listed } from "../../lib/words.js";
import { incomeParts } from "../recap.js";
import { Order, Step } from "./parts.js";

/** The way on to another game that waits for the viewer. @param {{id: string, tone: string}} props */
export function NextGame({ id, tone }) {
  const game = gameAfter(useStore(myGames).data ?? [], id);
  return game && html`<a class="button ${tone}" href=${link("games", game.id)}>Next game</a>`;
}

/** @param {import("./parts.js").StepProps} props */
export function Begin({ game }) {
  const { income, bank, total } = game.view.you?.on_begin ?? { bank: 0, total: 0 };
  const parts = [
    ...(income ? incomeParts(game, income, income.territories) : []),
    ...(bank ? [`${bank} from the bank`] : []),
  ];
  const origin = parts.length > 1 ? `: ${listed(parts)}` : "";
  const buttons = html`
    <${NextGame} id=${game.view.id} tone="quiet" />
    <${Order} game=${game} action="begin" tone="primary">Begin turn<//>`;
  return html`
    <${Step} title="Your move" hint="Begin to collect ${armies(total)}${origin}." buttons=${buttons} />`;
}
