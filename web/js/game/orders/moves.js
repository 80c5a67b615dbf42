import { html, useState } from "/vendor/preact.js";
import { entry } from "../../board/atlas.js";
import { useMarks } from "../../board/marks.js";
import { capitalised } from "../../lib/words.js";
import { withValue } from "../../ui/form.js";
import { IconButton } from "../../ui/icon.js";
import { Escort } from "../characters.js";
import { Route } from "../dock/parts.js";
import { broughtForward } from "./sheet.js";

/**
 * @typedef {import("./draft.js").PartProps} PartProps
 * @typedef {PartProps & {list: import("./sheet.js").MoveList}} ListProps
 */

/** @param {ListProps & {index: number}} props */
function Row({ game, draft, list, index }) {
  const moves = draft.sheet[list];
  const move = moves[index];
  const name = `${game.atlas.nameOf(move.from)} to ${game.atlas.nameOf(move.to)}`;
  const earlier = broughtForward(game, draft.sheet, list, index);
  /** @param {Partial<typeof move>} changes */
  const edit = (changes) => draft.change({ [list]: moves.with(index, { ...move, ...changes }) });
  const fewest = list === "fortifies" && move.characters.length ? 0 : 1;
  /** @param {string} text */
  const send = (text) =>
    edit({ armies: text ? Math.max(fewest, Math.floor(Number(text))) : "all" });
  /** A second tap would hit the order that has moved up under the finger.
   * @param {MouseEvent} event */
  const remove = ({ detail }) => detail < 2 && draft.change({ [list]: moves.toSpliced(index, 1) });
  return html`
    <li>
      <span class="grow">${index + 1}. ${name}</span>
      <input type="number" inputmode="numeric" min=${fewest} placeholder="All"
        aria-label="Armies from ${name}" value=${move.armies === "all" ? "" : move.armies}
        onChange=${withValue(send)} />
      <${IconButton} icon="up" label="Earlier: ${name}" aria-disabled=${!earlier}
        onClick=${() => earlier && draft.change(earlier)} />
      <${IconButton} icon="close" label="Remove: ${name}" onClick=${remove} />
      <${Escort} kinds=${draft.escorts[list][index]} taken=${move.characters}
        set=${(/** @type {Character[]} */ characters) => edit({ characters })} />
    </li>`;
}

/** The attacks or the fortify moves, and the way to add one. @param {ListProps} props */
export function Moves({ game, draft, list }) {
  const { ordering } = /** @type {import("./sheet.js").OrderingView} */ (game.view).you;
  const [wished, setWished] = useState("");
  const moves = draft.sheet[list];
  const most = list === "attacks" ? ordering.most_attacks : ordering.most_fortifies;
  const full = moves.length >= most;
  const sources = full ? [] : draft.land.filter((id) => draft.targets(list, id).length);
  const from = sources.includes(wished) ? wished : undefined;
  const targets = from ? draft.targets(list, from) : [];

  function choose(from = "", to = "") {
    if (to) draft.change({ [list]: [...moves, { from, to, armies: "all", characters: [] }] });
    setWished(to ? "" : from);
  }
  /** @param {string} id */
  function pick(id) {
    if (targets.includes(id)) return choose(from, id);
    if (sources.includes(id)) return choose(id === from ? "" : id);
    /** @param {string} at */
    const strength = (at) => {
      const held = entry(game.view.territories, at);
      const present = held?.owner === game.view.you?.seat ? (held?.armies ?? 0) : 0;
      return present + (entry(draft.sheet.placements, at) ?? 0);
    };
    const able = sources.filter((source) => draft.targets(list, source).includes(id));
    if (able.length) choose(able.sort((a, b) => strength(b) - strength(a))[0], id);
  }
  useMarks({ from, neighbours: [], sources, targets, pick, cancel: () => choose() });
  return html`
    ${
      full
        ? html`<p class="caption">A round allows no more of these.</p>`
        : html`<${Route} game=${game} plan=${{ from, to: undefined, sources, targets, choose }} />`
    }
    <ol class="written">
      ${moves.map(
        (_, index) => html`<${Row} game=${game} draft=${draft} list=${list} index=${index} />`,
      )}
    </ol>`;
}

/** Where each character that can be bought is to stand. @param {PartProps} props */
export function Recruits({ game: { view, atlas }, draft }) {
  const { ordering } = /** @type {import("./sheet.js").OrderingView} */ (view).you;
  const { recruits } = draft.sheet;
  return ordering.recruits.map((kind) => {
    const others = recruits.filter((each) => each.kind !== kind);
    /** @param {string} territory */
    const post = (territory) =>
      draft.change({ recruits: territory ? [...others, { kind, territory }] : others });
    return html`
      <select aria-label="Recruit the ${kind}" onChange=${withValue(post)}
        value=${recruits.find((each) => each.kind === kind)?.territory ?? ""}>
        <option value="">No ${kind} (costs ${ordering.recruit_cost} armies)</option>
        ${draft.land.map(
          (id) => html`<option value=${id}>${capitalised(kind)} in ${atlas.nameOf(id)}</option>`,
        )}
      </select>`;
  });
}
