import { html, useRef } from "/vendor/preact.js";
import { armies } from "../lib/words.js";
import { Emblem, nameAt } from "../ui/emblem.js";
import { Icon } from "../ui/icon.js";
import { tieTo } from "./ties.js";

/** @param {number} number */
const brief = (number) => (number < 1000 ? `${number}` : `${Math.floor(number / 1000)}k`);

/**
 * A territory's button: its armies in its owner's shape, its name, and what else stands there.
 * @param {object} props
 * @param {import("./atlas.js").Place} props.place
 * @param {GameView} props.view
 * @param {GameView["territories"][string] | undefined} props.held undefined out of sight
 * @param {string} props.role what a tap would make of it, if anything
 * @param {number} props.added armies placed here and not yet sent
 * @param {import("./marks.js").NoteMark} [props.note]
 * @param {boolean} props.sought whether it has been asked for by name
 * @param {boolean} props.current whether it is the map's one tab stop
 * @param {{text: string, side?: string}} props.name with no side, it has no room
 * @param {object} props.style
 */
export function Badge({ place, view, held, role, added, note, sought, current, name, style }) {
  const total = (held?.armies ?? 0) + added;
  // A new key makes a new element, whose animation draws the eye to a change.
  const state = `${held?.owner} ${total}`;
  const first = useRef(state);
  if (state !== first.current) first.current = "";
  const tie = tieTo(view, held?.owner);
  const facts = [
    place.name,
    held ? `${nameAt(view, held.owner)}, ${armies(held.armies)}` : "out of sight",
    tie && `your ${tie}`,
    added && `${added} to be added`,
    place.capital && "capital",
    ...(held?.characters.map(({ kind }) => kind) ?? []),
    note?.text,
    role,
  ];
  const label = facts.filter(Boolean).join(", ");
  return html`
    <button class="badge ${role} ${sought ? "sought" : ""} ${held ? `seat-${held.owner}` : "unknown"}" style=${style}
      data-place=${place.id} tabindex=${current ? 0 : -1} aria-label=${label} title=${label}>
      ${held && html`<${Emblem} seat=${held.owner} />`}
      <b key=${state} class="${total > 99 ? "long" : ""} ${first.current ? "" : "changed"}">
        ${held ? brief(total) : "?"}
      </b>
      ${added > 0 && html`<i class="added">+${added}</i>`}
      ${tie && html`<i class="tied ${tie}"><${Icon} name=${tie} /></i>`}
      ${note && html`<i class="note ${note.tone ?? ""}">${note.text}</i>`}
      ${place.capital && html`<i class="capital"><${Icon} name="star" /></i>`}
      ${
        !!held?.characters.length &&
        html`
        <i class="characters">
          ${held.characters.map(({ kind }) => html`<${Icon} name=${kind} />`)}
        </i>`
      }
      <span class="name ${name.side ?? "crowded"}">${name.text}</span>
    </button>`;
}
