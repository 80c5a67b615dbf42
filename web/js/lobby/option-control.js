import { html } from "/vendor/preact.js";
import { Check, Field, toggled, withValue } from "../ui/form.js";

/** @typedef {{option: OptionView, value: any, set: (value: unknown) => void}} Props */

/** @param {Props} props */
const Switch = ({ option: { label, help }, value, set }) =>
  html`<${Check} label=${label} hint=${help} checked=${value} set=${set} />`;

/** @param {Props} props */
const Choice = ({ option: { label, help, choices }, value, set }) => html`
  <${Field} as="select" label=${label} hint=${help} value=${JSON.stringify(value)}
    onChange=${withValue((text) => set(JSON.parse(text)))}>
    ${choices.map((each) => html`<option value=${JSON.stringify(each.value)}>${each.label}</option>`)}
  <//>`;

/** @param {Props} props */
function TimeZone({ option, value, set }) {
  const zones = new Set([option.default, value, ...Intl.supportedValuesOf("timeZone")]);
  const choices = [...zones].map((zone) => ({ value: zone, label: zone, help: null }));
  return html`<${Choice} option=${{ ...option, choices }} value=${value} set=${set} />`;
}

/** @param {Props} props */
const Several = ({ option: { label, help, choices }, value, set }) => html`
  <fieldset>
    <legend>${label}<small>${help}</small></legend>
    ${choices.map(
      (each) => html`
        <${Check} label=${each.label} hint=${each.help ?? undefined}
          checked=${value.includes(each.value)} set=${(on) => set(toggled(value, each.value, on))} />`,
    )}
  </fieldset>`;

/** @type {Record<OptionView["control"], (props: Props) => Children>} */
const CONTROLS = { switch: Switch, choice: Choice, timezone: TimeZone, several: Several };

/** @param {Props} props */
export const OptionControl = (props) => html`
  <div data-option=${props.option.name}>
    <${CONTROLS[props.option.control]} ...${props} />
    ${props.option.premium && html`<span class="tag">Premium</span>`}
  </div>`;
