import { html } from "/vendor/preact.js";
import { capitalised } from "../lib/words.js";
import { useCatalogue } from "../lobby/catalogue.js";
import { optionNamed } from "../lobby/options.js";
import { Check, toggled } from "../ui/form.js";

/** What a character does, in the server's words. @param {{kind: Character}} props */
export function Power({ kind }) {
  const { data } = useCatalogue();
  const option = data && optionNamed(data, "characters");
  return html`<small>${option?.choices.find(({ value }) => value === kind)?.help}</small>`;
}

/** @param {{kinds: Character[], taken: Character[], set: (kinds: Character[]) => void}} props */
export const Escort = ({ kinds, taken, set }) =>
  kinds.map(
    (kind) => html`
      <div class="character">
        <${Check} label="${capitalised(kind)} goes along" checked=${taken.includes(kind)}
          set=${(/** @type {boolean} */ on) => set(toggled(taken, kind, on))} />
        <${Power} kind=${kind} />
      </div>`,
  );
