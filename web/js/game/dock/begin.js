import { html } from "/vendor/preact.js";
import { armies, listed, territories } from "../../lib/words.js";
import { incomeParts, lostLately, ranOutOfTime } from "../recap.js";
import { Order, Step } from "./parts.js";

/** @param {{game: import("../table.js").Game}} props */
export const CutShort = ({ game }) =>
  ranOutOfTime(game) && html`<p class="news">The deadline ended your last turn.</p>`;

/** @param {import("./parts.js").StepProps} props */
export function Begin({ game }) {
  const { income, bank } = /** @type {You} */ (game.view.you);
  // With armies awarded on a new round, the income is in the bank already.
  const earned = income && !game.view.options.aanr;
  const parts = [
    ...(earned ? incomeParts(game, income, income.territories) : []),
    ...(bank ? [`${bank} from the bank`] : []),
  ];
  const origin = parts.length > 1 ? `: ${listed(parts)}` : "";
  const lost = lostLately(game);
  const losses = lost.length > 3 ? territories(lost.length) : listed(lost);
  const total = armies((earned ? income.total : 0) + bank);
  return html`
    <${Step} title="Your move" hint="Begin to collect ${total}${origin}."
      buttons=${html`<${Order} game=${game} action="begin" tone="primary">Begin turn<//>`}>
      <${CutShort} game=${game} />
      ${losses && html`<p class="news">While you waited you lost ${losses}.</p>`}
    <//>`;
}
