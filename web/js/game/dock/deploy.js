import { html, useState } from "/vendor/preact.js";
import { armies, listed } from "../../lib/words.js";
import { Segments } from "../../ui/form.js";
import { lazy } from "../../ui/lazy.js";
import { incomeParts } from "../recap.js";
import { Order, Step } from "./parts.js";

const Trade = lazy(() => import("./trade.js"));

/** @type {Choices<number>} */
const PER_TAP = [
  [1, "+1"],
  [5, "+5"],
  [Infinity, "All"],
];

/** @param {{value: number, set: (armies: number) => void}} props */
export const PerTap = ({ value, set }) => html`
  <span class="caption">Each tap</span>
  <${Segments} label="Armies for each tap" choices=${PER_TAP} value=${value} set=${set} />`;

/** Where this turn's armies came from, by its events. @param {import("../table.js").Game} game */
function origins(game) {
  const own = game.events.filter((event) => event.seat === game.view.you?.seat);
  const start = own.findLastIndex(({ type }) => type === "turn_began" || type === "battle");

  return own.slice(Math.max(start, 0)).flatMap((event) => {
    if (event.type === "income") return incomeParts(game, event, event.territory_count ?? 0);
    if (event.type === "bank_paid") return [`${event.armies} from the bank`];
    if (event.type === "traded") return [`${event.value} for cards`];
    return event.type === "rewarded" ? [`${event.armies} for the elimination`] : [];
  });
}

/** Placing armies: a turn's, or the pool of a blind allocation.
 * @param {import("./parts.js").StepProps} props */
export function Deploy({ game, plan }) {
  const [keepsCards, setKeepsCards] = useState(false);
  const you = /** @type {You} */ (game.view.you);
  const mayTrade = you.actions.includes("trade");
  if (mayTrade && (you.must_trade || (!keepsCards && !plan.placed.size))) {
    return html`<${Trade} game=${game} decline=${() => setKeepsCards(true)} />`;
  }
  const blind = you.phase === "allocate";
  const placed = you.to_deploy - plan.left;
  const parts = blind ? [] : origins(game);
  const source = parts.length ? `You got ${listed(parts)}.` : "";
  const hint = blind ? "Nobody sees your choice until all have made theirs." : source;
  const offerCards = () => setKeepsCards(false);
  const back = placed
    ? html`<button aria-disabled=${game.sending} onClick=${() => game.sending || plan.undo()}>Undo</button>`
    : mayTrade && html`<button onClick=${offerCards}>Trade cards</button>`;
  const send = html`
    <${Order} game=${game} action=${blind ? "allocate" : "deploy"} tone="primary"
      ready=${blind ? !plan.left : placed > 0}
      body=${{ placements: Object.fromEntries(plan.placed) }}>
      ${blind ? "Submit allocation" : placed ? `Deploy ${placed}` : "Deploy"}
    <//>`;
  return html`
    <${Step} slots=${[back, send]}
      title=${plan.left ? `Place ${armies(plan.left)}` : "All placed"}
      hint=${plan.left ? `Tap your glowing territories. ${hint}` : "Send them in, or undo."}>
      <${PerTap} value=${plan.perTap} set=${plan.setPerTap} />
      ${
        blind &&
        plan.left > 0 &&
        html`
        <button class="small" onClick=${plan.spreadEvenly}>Spread the rest</button>`
      }
    <//>`;
}
