import { html, useState } from "/vendor/preact.js";
import { armies } from "../../lib/words.js";
import { Escort } from "../characters.js";
import { Amount, Order, Step } from "./parts.js";

/** @param {import("./parts.js").StepProps} props */
export default function Occupy({ game }) {
  const { occupy } = /** @type {You} */ (game.view.you);
  const { from, to, max, characters } = /** @type {NonNullable<typeof occupy>} */ (occupy);
  const [wished, setWished] = useState(max);
  const [escort, setEscort] = useState(characters);
  const following = Math.min(wished, max);
  const body = { armies: following, characters: escort };
  const send = html`
    <${Order} game=${game} action="occupy" body=${body} tone="primary">
      ${following ? `Move ${armies(following)} in` : "Move no more in"}
    <//>`;
  return html`
    <${Step} title="Occupy ${game.atlas.nameOf(to)}" slots=${[null, null, send]}
      hint="How many more follow from ${game.atlas.nameOf(from)}?">
      <${Amount} label="Armies that follow" least=${0} most=${max} value=${following}
        set=${setWished} />
      <${Escort} kinds=${characters} taken=${escort} set=${setEscort} />
    <//>`;
}
