import { html } from "/vendor/preact.js";
import { entry } from "../board/atlas.js";
import { count } from "../lib/words.js";

const NEWS_FOR = 5 * 60_000;
// Which squares of a 3 x 3 grid have a pip, for the faces 1 to 7.
const PIPS = ["4", "26", "246", "0268", "02468", "023568", "0234568"];

/** @param {{faces: number[], side: "attack" | "defence"}} props */
const Hand = ({ faces, side }) => html`
  <span class="hand ${side}" role="img" aria-label="${side} rolled ${faces.join(", ")}">
    ${faces.map(
      (face) => html`
        <svg class="die" viewBox="0 0 32 32">
          <rect x="1" y="1" width="30" height="30" rx="6" />
          ${Array.from(PIPS[face - 1], Number).map(
            (pip) => html`
              <circle cx=${8.5 + 7.5 * (pip % 3)} cy=${8.5 + 7.5 * Math.floor(pip / 3)} r="2.8" />`,
          )}
        </svg>`,
    )}
  </span>`;

/** @param {{roll: {attacker: number[], defender: number[]}}} props */
export const Roll = ({ roll }) => html`
  <span class="roll">
    <${Hand} faces=${roll.attacker} side="attack" />
    <${Hand} faces=${roll.defender} side="defence" />
  </span>`;

/** The battles of the viewer's latest attack, for as long as they are news and still true.
 * @param {GameView} view @param {GameEvent[]} events */
export function freshBattles({ you, territories, now }, events) {
  const last = events.findLast(
    ({ type, seat }) => seat === you?.seat && (type === "battle" || type === "turn_began"),
  );
  if (last?.type !== "battle" || !["attack", "occupy"].includes(you?.phase ?? "")) return [];
  const battles = events.filter(
    ({ type, version }) => type === "battle" && version === last.version,
  );
  const stillSo = battles.every(
    ({ to, conquered }) => conquered === (entry(territories, to ?? "")?.owner === you?.seat),
  );
  return stillSo && Date.parse(now) - Date.parse(last.at) < NEWS_FOR ? battles : [];
}

/** The last roll of that attack, and how it all went.
 * @param {{game: import("./table.js").Game}} props */
export function DiceTray({ game: { view, atlas, events } }) {
  const battles = freshBattles(view, events);
  const battle = battles.at(-1);
  const roll = battle?.rolls?.at(-1);
  /** @param {"attacker_losses" | "defender_losses" | "roll_count"} figure */
  const total = (figure) => battles.reduce((sum, each) => sum + (each[figure] ?? 0), 0);
  const result = `${atlas.nameOf(battle?.to)} ${battle?.conquered ? "is yours" : "holds"}`;
  const before = battles.length > 1 && `, after ${count(battles.length - 1, "conquest")}`;
  const rolls = total("roll_count");
  return html`
    <div role="status" aria-label="Last battle">
      ${
        roll &&
        html`
        <div class="tray ${battle?.conquered ? "won" : ""}" key=${battle?.number}>
          <${Roll} roll=${roll} />
          <p>
            <strong>${result}${before}</strong>
            ${`You lost ${total("attacker_losses")}, they lost ${total("defender_losses")}`}
            ${rolls > 1 && ` in ${count(rolls, "roll")}`}
          </p>
        </div>`
      }
    </div>`;
}
