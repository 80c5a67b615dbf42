import { html, useMemo } from "/vendor/preact.js";
import { getOnce } from "../../api/client.js";
import { entry } from "../../board/atlas.js";
import { useLoad } from "../../lib/loading.js";
import { backOff } from "../../lib/timing.js";
import { battlesAlong, chancesOf, tableFor } from "../chances.js";

const RETRY_PACE = 3; // as `backOff` counts: about 3 seconds

/** Never rounds a doubt into a certainty. @param {number} chance */
export function percent(chance) {
  if (chance > 0.99 && chance < 1) return ">99%";
  return chance > 0 && chance < 0.01 ? "<1%" : `${Math.round(chance * 100)}%`;
}

/** Tables by their addresses. A lost request is made again, for as long as they are wanted.
 * @param {string[]} addresses */
function useTables(addresses) {
  const wanted = [...new Set(addresses)];
  const { data, error, reload } = useLoad(async () => {
    try {
      const tables = await Promise.all(wanted.map(getOnce));
      return Object.fromEntries(wanted.map((address, index) => [address, tables[index]]));
    } catch (failure) {
      backOff(RETRY_PACE).then(() => reload());
      throw failure;
    }
  }, [wanted.join()]);
  return { tables: data, error };
}

/**
 * The odds of massive attacks along a path, on the terms that the view states.
 * @param {GameView} view
 * @param {string[]} path from the territory to attack from; empty while there is none
 * @param {number} reserve
 * @returns {{wins: number[], losses: number, lack?: string}} `lack` says why there are none
 */
export function useOdds(view, path, reserve) {
  const usual = tableFor(view.combat.usual, view.combat.usual);
  const battles = battlesAlong(view, path);
  const { tables, error } = useTables([usual, ...battles.map(({ address }) => address)]);
  const attackers = entry(view.territories, path[0])?.armies ?? 0;
  return useMemo(() => {
    /** @param {string} lack */
    const none = (lack) => ({ wins: [], losses: 0, lack });
    if (!battles.length) return none("No odds: nobody knows what waits in the fog.");
    if (!tables) return none(error ? "No odds yet. Trying again…" : "Working out the odds…");
    const known = battles.map(({ defenders, address }) => ({ defenders, table: tables[address] }));
    return chancesOf(attackers, known, reserve) ?? none("No odds: the armies are too many.");
  }, [tables, error, attackers, reserve, JSON.stringify(battles)]);
}

/** @param {{odds: ReturnType<typeof useOdds>, targets: number}} props */
export function Odds({ odds: { wins, losses, lack }, targets }) {
  if (lack) return lack;
  const win = wins[wins.length - 1];
  const tone = win > 0.65 ? "good" : win > 0.35 ? "even" : "poor";
  const whole = targets > 1 ? `conquer all ${targets}` : "conquer";
  const aim = wins.length < targets ? "conquer as far as the fog" : whole;
  return html`
    <span class="odds ${tone}">
      <span><b>${percent(win)}</b> to ${aim}, losing about ${losses.toFixed(1)}</span>
      <span class="gauge"><span style=${{ width: `${win * 100}%` }} /></span>
    </span>`;
}
