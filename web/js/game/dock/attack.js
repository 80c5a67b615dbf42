import { html, useState } from "/vendor/preact.js";
import { entry } from "../../board/atlas.js";
import { Check, withValue } from "../../ui/form.js";
import { Odds } from "./odds.js";
import { Order, Route, Step } from "./parts.js";

/** @param {import("./parts.js").StepProps} props */
export default function Attack({ game, plan }) {
  const { view, atlas } = game;
  const { from, to } = plan;
  const [moveAll, setMoveAll] = useState(Boolean(view.you?.move_all));
  const [wishedReserve, setReserve] = useState(1);
  if (!from || !to) {
    const next = from
      ? "Tap a target, or another territory of yours."
      : "Tap one of your glowing territories.";
    const buttons = html`
      <${Order} game=${game} action="end-turn">End turn<//>
      <${Order} game=${game} action="end-attack" tone=${plan.sources.length ? "" : "primary"}>
        Fortify
      <//>`;
    return html`
      <${Step} key="choose" title=${from ? `Attack from ${atlas.nameOf(from)}` : "Attack"}
        hint=${plan.sources.length ? next : "None of your territories can attack."}
        buttons=${buttons}>
        <${Route} game=${game} plan=${plan} />
      <//>`;
  }
  const most = (entry(view.territories, from)?.armies ?? 2) - 1;
  const reserve = Math.min(wishedReserve, most);
  const order = { from, to, move_all: moveAll };
  /** The advance goes on from the conquered land. @param {GameEvent[]} events */
  const done = (events) => events.some((event) => event.conquered) && plan.choose(to);
  const buttons = html`
    <button class="quiet" onClick=${plan.cancel}>Back</button>
    <${Order} game=${game} action="attack" body=${order} done=${done}>Roll once<//>
    <${Order} game=${game} action="attack" body=${{ ...order, massive: true, reserve }}
      done=${done} tone="primary">
      Massive attack
    <//>`;
  return html`
    <${Step} key="strike" title="Attack ${atlas.nameOf(to)}" buttons=${buttons}
      hint=${html`<${Odds} view=${view} from=${from} to=${to} reserve=${reserve} />`}>
      <${Route} game=${game} plan=${plan} />
      <label class="inline" title="A massive attack stops when this many armies are left">
        Reserve
        <input type="number" min="1" max=${most} defaultValue=${reserve} key=${from}
          onInput=${withValue((text) => setReserve(Math.max(1, Math.floor(Number(text)) || 1)))} />
      </label>
      <${Check} label="Move all in" checked=${moveAll} set=${setMoveAll} />
    <//>`;
}
