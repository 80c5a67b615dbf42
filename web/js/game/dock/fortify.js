import { html, useState } from "/vendor/preact.js";
import { entry } from "../../board/atlas.js";
import { armies } from "../../lib/words.js";
import { Icon } from "../../ui/icon.js";
import { Amount, Escort, Order, Route, Step } from "./parts.js";

/** @param {import("./parts.js").StepProps & {move: You["fortifies"][string]}} props */
function Move({ game, plan, move }) {
  const { from, to } = plan;
  const [wished, setWished] = useState(move.max);
  const [escort, setEscort] = useState(/** @type {Character[]} */ ([]));
  const moving = Math.min(wished, move.max);
  const buttons = html`
    <button class="quiet" onClick=${plan.cancel}>Back</button>
    <${Order} game=${game} action="fortify" tone="primary" done=${plan.cancel}
      ready=${moving > 0 || escort.length > 0} body=${{ from, to, armies: moving, characters: escort }}>
      Move ${armies(moving)}
    <//>`;
  return html`
    <${Step} title="Fortify ${game.atlas.nameOf(to)}" buttons=${buttons}
      hint="How many march from ${game.atlas.nameOf(from)}?">
      <${Amount} label="Armies to move" least=${0} most=${move.max} value=${moving} set=${setWished} />
      <${Escort} kinds=${move.characters} taken=${escort} set=${setEscort} />
    <//>`;
}

/** @param {import("./parts.js").StepProps} props */
export default function Fortify({ game, plan }) {
  const { fortifies, recruits, actions } = /** @type {You} */ (game.view.you);
  const { from = "", to } = plan;
  const move = entry(fortifies, from);
  if (move && to) return html`<${Move} key=${from} game=${game} plan=${plan} move=${move} />`;
  const hints = [
    actions.includes("fortify") &&
      (from ? "Now tap where the armies go." : "Tap a territory to move armies from."),
    recruits && `A character costs ${armies(recruits.cost)} of the territory that you pick.`,
  ].filter(Boolean);
  const buttons = html`<${Order} game=${game} action="end-turn" tone="primary">End turn<//>`;
  return html`
    <${Step} title=${hints.length ? "Fortify" : "All done"} buttons=${buttons}
      hint=${hints.join(" ") || "There is nothing more to move."}>
      ${hints.length > 0 && html`<${Route} game=${game} plan=${plan} />`}
      ${
        recruits?.territories.includes(from) &&
        recruits.kinds.map(
          (kind) => html`
          <${Order} game=${game} action="recruit" body=${{ kind, territory: from }} tone="small">
            <${Icon} name=${kind} />Recruit ${kind}
          <//>`,
        )
      }
    <//>`;
}
