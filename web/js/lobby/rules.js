import { html } from "/vendor/preact.js";
import { Pending } from "../ui/loaded.js";
import { useCatalogue } from "./catalogue.js";
import { unusual } from "./options.js";

/** @param {{options: Options}} props */
export function Rules({ options }) {
  const catalogue = useCatalogue();
  if (!catalogue.data) return html`<${Pending} ...${catalogue} />`;
  const rules = unusual(catalogue.data, options);
  if (!rules.length) return html`<p class="muted">The standard rules.</p>`;
  return html`
    <ul class="stack tight">
      ${rules.map(({ text, help }) => html`<li><strong>${text}</strong><small>${help}</small></li>`)}
    </ul>`;
}
