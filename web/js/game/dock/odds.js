import { html } from "/vendor/preact.js";
import { getPublic } from "../../api/client.js";
import { entry } from "../../board/atlas.js";
import { useLoad } from "../../lib/loading.js";

/** Never rounds a doubt into a certainty. @param {number} chance */
export function percent(chance) {
  if (chance > 0.99 && chance < 1) return ">99%";
  return chance > 0 && chance < 0.01 ? "<1%" : `${Math.round(chance * 100)}%`;
}

/** The path that gives a battle's odds, on the terms that the view states. Empty in the fog.
 * @param {GameView} view @param {string} from @param {string} to @param {number} reserve */
export function question({ territories, combat }, from, to, reserve) {
  const [attackers, defenders] = [from, to].map((id) => entry(territories, id)?.armies);
  if (attackers === undefined || defenders === undefined) return "";
  const [source, target] = [from, to].map((id) => entry(combat.special, id) ?? combat.usual);
  /** @param {typeof source.attacker} dice */
  const spelt = ({ count, faces, lowest }) => `${count},${faces},${lowest}`;
  return `/odds?${new URLSearchParams({
    attackers: `${attackers}`,
    defenders: `${defenders}`,
    reserve: `${reserve}`,
    ties: source.ties,
    attacker_dice: spelt(source.attacker),
    defender_dice: spelt(target.defender),
  })}`;
}

/** @param {{view: GameView, from: string, to: string, reserve: number}} props */
export function Odds({ view, from, to, reserve }) {
  const path = question(view, from, to, reserve);
  const { data, error } = useLoad(async () => path && getPublic(path), [path]);
  if (!path) return "No odds: nobody knows what waits in the fog.";
  if (!data) return error ? `No odds. ${error}` : "Working out the odds…";
  const tone = data.win > 0.65 ? "good" : data.win > 0.35 ? "even" : "poor";
  return html`
    <span class="odds ${tone}">
      <span><b>${percent(data.win)}</b> to conquer, losing about ${data.attacker_losses.toFixed(1)}</span>
      <span class="gauge"><span style=${{ width: `${data.win * 100}%` }} /></span>
    </span>`;
}
