import { html, useLayoutEffect, useState } from "/vendor/preact.js";
import { entry } from "../../board/atlas.js";
import { armies, listed } from "../../lib/words.js";
import { Icon } from "../../ui/icon.js";
import { Escort, Power } from "../characters.js";
import { Amount, Back, Order, Route, Step } from "./parts.js";

/** A character that has been recruited keeps its place, so that no other slides under the finger.
 * @param {{game: import("../table.js").Game, territory: string}} props */
function Recruits({ game, territory }) {
  const { you, options } = game.view;
  if (!you?.recruits?.territories.includes(territory)) return null;
  return options.characters.map(
    (kind) => html`
      <div class="character">
        <${Order} game=${game} action="recruit" body=${{ kind, territory }} tone="small"
          ready=${you.recruits?.kinds.includes(kind)}>
          <${Icon} name=${kind} />Recruit ${kind}
        <//>
        <${Power} kind=${kind} />
      </div>`,
  );
}

/** @param {number} moving @param {Character[]} escort */
export function moveLabel(moving, escort) {
  if (moving) return `Move ${armies(moving)}`;
  return escort.length ? `Move the ${listed(escort)}` : "Move";
}

/** @param {import("./parts.js").StepProps} props */
export default function Fortify({ game, plan }) {
  const { fortifies, recruits, actions } = /** @type {You} */ (game.view.you);
  const { from = "", to } = plan;
  const [wished, setWished] = useState(Infinity);
  const [escort, setEscort] = useState(/** @type {Character[]} */ ([]));
  useLayoutEffect(() => {
    setWished(Infinity);
    setEscort([]);
  }, [from]);
  const move = entry(fortifies, from);
  const route = html`<${Route} key="route" game=${game} plan=${plan} />`;
  const back = from && html`<${Back} game=${game} back=${plan.cancel} />`;
  if (move && to) {
    const moving = Math.min(wished, move.max);
    const send = html`
      <${Order} game=${game} action="fortify" tone="primary" done=${plan.cancel}
        ready=${moving > 0 || escort.length > 0}
        body=${{ from, to, armies: moving, characters: escort }}>
        ${moveLabel(moving, escort)}
      <//>`;
    return html`
      <${Step} title="Fortify ${game.atlas.nameOf(to)}" slots=${[back, null, send]}
        hint="How many march from ${game.atlas.nameOf(from)}?">
        ${route}
        <${Amount} label="Armies to move" least=${0} most=${move.max} value=${moving}
          set=${setWished} />
        <${Escort} kinds=${move.characters} taken=${escort} set=${setEscort} />
      <//>`;
  }
  const hints = [
    actions.includes("fortify") &&
      (from ? "Now tap where the armies go." : "Tap a territory to move armies from."),
    recruits && `A character costs ${armies(recruits.cost)} of the territory that you pick.`,
  ].filter(Boolean);
  const end = html`<${Order} game=${game} action="end-turn" tone="primary">End turn<//>`;
  return html`
    <${Step} title=${hints.length ? "Fortify" : "All done"} slots=${[back, end, null]}
      hint=${hints.join(" ") || "There is nothing more to move."}>
      ${hints.length > 0 && route}
      <${Recruits} game=${game} territory=${from} />
    <//>`;
}
