import { html, useLayoutEffect, useRef, useState } from "/vendor/preact.js";
import { armies } from "../lib/words.js";
import { Emblem, nameAt } from "../ui/emblem.js";
import { IconButton } from "../ui/icon.js";
import { entry } from "./atlas.js";
import { showPlaces } from "./marks.js";

/** Without case, accents or punctuation. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Those whose name holds the text, by name, but first those that begin with it.
 * @template {{name: string}} T
 * @param {T[]} all
 * @param {string} text
 */
export function matching(all, text) {
  /** @param {T} each */
  const where = ({ name }) => Math.sign(plain(name).indexOf(plain(text)));
  return all
    .filter((each) => where(each) >= 0)
    .sort((a, b) => where(a) - where(b) || a.name.localeCompare(b.name));
}

/** @param {{atlas: import("./atlas.js").Atlas, view: GameView, close: (found?: string) => void}} props */
export default function Finder({ atlas, view, close }) {
  const [text, setText] = useState("");
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => box.current?.focus(), []);
  const found = matching(atlas.places, text);

  /** @param {string} id */
  function choose(id) {
    showPlaces(id);
    close(id);
  }
  /** @param {Event} event */
  function submitted(event) {
    event.preventDefault();
    if (found.length) choose(found[0].id);
  }
  /** @param {import("./atlas.js").Place} place */
  function row({ id, name, continent }) {
    const held = entry(view.territories, id);
    return html`
      <li key=${id}>
        <button type="button" onClick=${() => choose(id)}>
          ${held && html`<${Emblem} seat=${held.owner} />`}
          <span class="grow">
            ${name}
            <small>
              ${atlas.regions.find((region) => region.id === continent)?.name}${" · "}
              ${held ? `${nameAt(view, held.owner)}, ${armies(held.armies)}` : "out of sight"}
            </small>
          </span>
        </button>
      </li>`;
  }
  return html`
    <form class="finder" role="search" onSubmit=${submitted}
      onKeyDown=${(/** @type {KeyboardEvent} */ { key }) => key === "Escape" && close()}>
      <div class="row">
        <input class="grow" ref=${box} aria-label="Territory" placeholder="Find a territory"
          autocomplete="off" enterkeyhint="search" onInput=${() => setText(box.current?.value ?? "")} />
        <${IconButton} icon="close" label="Close the search" onClick=${() => close()} />
      </div>
      <ul>${found.map(row)}</ul>
      <small role="status">${!found.length && "No territory has that name."}</small>
    </form>`;
}
