import { html, useState } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { go } from "../lib/router.js";
import { useCatalogue } from "../lobby/catalogue.js";
import { MapChoice } from "../lobby/map-choice.js";
import { OptionControl } from "../lobby/option-control.js";
import { chosen, clashes, inBrief, unusual } from "../lobby/options.js";
import { PRESETS } from "../lobby/presets.js";
import { Form, Segments } from "../ui/form.js";
import { Pending } from "../ui/loaded.js";

/** @param {{catalogue: Catalogue}} props */
function Setup({ catalogue }) {
  const { timeZone: timezone } = Intl.DateTimeFormat().resolvedOptions();
  const [preset, setPreset] = useState(PRESETS[0]);
  const [changes, setChanges] = useState({});
  const [seats, setSeats] = useState(3);
  const [map, setMap] = useState("classic");
  const options = { timezone, ...preset.options, ...changes };
  const create = async () =>
    go("games", (await send("POST", "/games", { seats, map, options })).id);

  /** @param {typeof preset} next */
  function adopt(next) {
    setPreset(next);
    setChanges({});
    setSeats(next.seats ?? seats);
  }
  /** @param {OptionView} option */
  const control = (option) => html`
    <${OptionControl} option=${option} value=${chosen(option, options)}
      set=${(value) => setChanges({ ...changes, [option.name]: value })} />`;
  /** @type {Choices<number>} */
  const sizes = catalogue.seats.map((size) => [size, `${size}`]);
  return html`
    <div class="columns">
      <div class="stack">
        <div class="presets" role="group" aria-label="Presets">
          ${PRESETS.map(
            (each) => html`
              <button aria-pressed=${each === preset} onClick=${() => adopt(each)}>
                <strong>${each.name}</strong><small>${each.about}</small>
              </button>`,
          )}
        </div>
        <div class="card">
          ${catalogue.groups.map(
            (group) => html`
              <details><summary>${group.label}</summary><div class="options">${group.options.map(control)}</div></details>`,
          )}
        </div>
      </div>
      <div class="stack">
        <${MapChoice} map=${map} set=${setMap} />
        <${Form} submit=${create} action="Create game" layout="card stack">
          <div class="row">
            <strong class="grow">Players</strong>
            <${Segments} label="Players" choices=${sizes} value=${seats} set=${setSeats} />
          </div>
          <small>${inBrief(unusual(catalogue, options))}</small>
          <div role="status" class="clashes">
            ${clashes(catalogue, { ...options, seats }).map((reason) => html`<p>${reason}</p>`)}
          </div>
        <//>
      </div>
    </div>`;
}

export default function NewGame() {
  const catalogue = useCatalogue();
  return html`
    <div class="page">
      <h1>New game</h1>
      ${catalogue.data ? html`<${Setup} catalogue=${catalogue.data} />` : html`<${Pending} ...${catalogue} />`}
    </div>`;
}
