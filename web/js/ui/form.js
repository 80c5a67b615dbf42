import { html, useId, useState } from "/vendor/preact.js";
import { Failure } from "../api/http.js";
import { faultsInWords } from "../api/refusals.js";
import { reasonOf } from "../lib/words.js";

/** @param {HTMLFormElement} form @param {string} field */
const labelIn = (form, field) =>
  /** @type {HTMLInputElement | null} */ (form.elements.namedItem(field))?.labels?.[0]
    ?.textContent ?? "";

/**
 * A form that shows a refusal by its own labels, and keeps what was typed until it succeeds.
 * @param {object} props
 * @param {(fields: Fields) => Promise<unknown>} props.submit
 * @param {string} props.action the label of its button
 * @param {string} [props.layout]
 * @param {string} [props.tone] the class of its button
 * @param {boolean} [props.clears]
 * @param {Children} [props.children]
 * @param {Children} [props.beside] further buttons
 */
export function Form({ submit, action, layout, tone = "primary", clears, children, beside }) {
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState("");
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function submitted(event) {
    event.preventDefault();
    if (busy) return;
    const form = event.currentTarget;
    setBusy(true);
    setRefusal("");
    try {
      await submit(/** @type {Fields} */ (Object.fromEntries(new FormData(form, event.submitter))));
      if (clears) form.reset();
    } catch (error) {
      const faults = error instanceof Failure && error.faults;
      setRefusal(faults ? faultsInWords(faults, (field) => labelIn(form, field)) : reasonOf(error));
    }
    setBusy(false);
  }
  return html`
    <form class=${layout ?? "stack"} onSubmit=${submitted}>
      ${children}
      ${refusal && html`<p class="refusal" role="alert">${refusal}</p>`}
      <div class="row submit">
        <button class=${tone} aria-disabled=${busy}>${action}</button>
        ${beside}
      </div>
    </form>`;
}

/**
 * A labelled control. The props that it does not name go to the control.
 * @param {{label: string, hint?: string, as?: "input" | "select" | "textarea", children?: Children}
 *   & ControlAttributes} props
 */
export function Field({ label, hint, as = "input", children, ...rest }) {
  const id = useId();
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <${as} id=${id} aria-describedby=${hint && `${id}-hint`} ...${rest}>${children}<//>
      ${hint && html`<small id="${id}-hint">${hint}</small>`}
    </div>`;
}

/** @param {{label: string, hint?: string, checked: boolean, set: (on: boolean) => void}} props */
export const Check = ({ label, hint, checked, set }) => html`
  <label class="check">
    <input type="checkbox" checked=${checked} onChange=${() => set(!checked)} />
    <span>${label} ${hint && html`<small>${hint}</small>`}</span>
  </label>`;

/**
 * A row of buttons, one of which is chosen.
 * @template T
 * @param {{label: string, choices: Choices<T>, value: T, set: (value: NoInfer<T>) => void}} props
 */
export const Segments = ({ label, choices, value, set }) => html`
  <div class="segments" role="group" aria-label=${label}>
    ${choices.map(
      ([each, text]) => html`
        <button type="button" aria-pressed=${each === value} onClick=${() => set(each)}>
          ${text}
        </button>`,
    )}
  </div>`;

/** An event handler that passes on its control's value. @param {(value: string) => void} set */
export const withValue = (set) => (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
  set(event.currentTarget.value);

/** @template T @param {T[]} items @param {T} item @param {boolean} wanted */
export const toggled = (items, item, wanted) =>
  wanted ? [...items, item] : items.filter((each) => each !== item);
