// The odds of a path of massive attacks, summed from the server's table of single rolls.
import { entry } from "../board/atlas.js";

/**
 * @typedef {Got<"/odds/table">} Table
 * @typedef {{defenders: number, table: Table}} Battle
 */

const NEGLIGIBLE = 1e-15;
const MOST_STATES = 4_000_000;

/** The address of the table for these terms.
 * @param {Omit<GameView["combat"]["usual"], "defender">} attack
 * @param {GameView["combat"]["usual"]} defence */
export function tableFor({ attacker, ties }, { defender }) {
  /** @param {typeof attacker} dice */
  const spelt = ({ count, faces, lowest }) => `${count},${faces},${lowest}`;
  return `/odds/table?ties=${ties}&attacker_dice=${spelt(attacker)}&defender_dice=${spelt(defender)}`;
}

/** A path's battles as far as they are in sight, each with the address of its table.
 * @param {GameView} view @param {string[]} path from the territory to attack from */
export function battlesAlong({ territories, combat, you }, [from, ...targets]) {
  /** @param {string} id */
  const termsAt = (id) => entry(combat.special, id) ?? combat.usual;
  const onward = entry(you?.escorts, from) ?? combat.usual;
  const battles = [];
  for (const id of targets) {
    const held = entry(territories, id);
    if (!held) break;
    const address = tableFor(battles.length ? onward : termsAt(from), termsAt(id));
    battles.push({ defenders: held.armies, address });
  }
  return battles;
}

/** @param {Table} table */
function outcomesBySize({ rolls }) {
  /** @type {Table["rolls"][number]["outcomes"][][]} */
  const grid = [];
  for (const { attackers, defenders, outcomes } of rolls) {
    grid[attackers] ??= [];
    grid[attackers][defenders] = outcomes;
  }
  /** @param {number} attackers @param {number} defenders */
  return (attackers, defenders) => {
    const row = grid[Math.min(attackers, grid.length - 1)];
    return row[Math.min(defenders, row.length - 1)];
  };
}

/**
 * Pushes the chance of each state on to those that can follow it.
 * @param {Float64Array} arriving the chance of each number of attackers
 * @param {Battle} battle
 * @param {number} reserve
 * @returns {{left: Float64Array, losses: number}} `left` is `arriving` for those who conquer
 */
function fight(arriving, { defenders, table }, reserve) {
  const outcomes = outcomesBySize(table);
  const rows = Array.from({ length: defenders }, () => new Float64Array(arriving.length));
  rows.push(arriving.slice());
  let losses = 0;
  for (let defending = defenders; defending > 0; defending--) {
    for (let attacking = arriving.length - 1; attacking > reserve; attacking--) {
      const reached = rows[defending][attacking];
      if (reached < NEGLIGIBLE) continue;
      for (const roll of outcomes(attacking, defending)) {
        const chance = reached * roll.chance;
        rows[defending - roll.defender_losses][attacking - roll.attacker_losses] += chance;
        losses += chance * roll.attacker_losses;
      }
    }
  }
  return { left: rows[0], losses };
}

/**
 * The chance of getting as far as each conquest, and the losses to expect in all.
 * Undefined where the armies are so many that the sum would hold up the page.
 * @param {number} attackers with the army that stays behind
 * @param {Battle[]} battles
 * @param {number} reserve
 */
export function chancesOf(attackers, battles, reserve) {
  const opposed = battles.reduce((sum, { defenders }) => sum + defenders, 0);
  if (attackers * opposed > MOST_STATES) return undefined;
  /** @type {Float64Array} */
  let arriving = new Float64Array(attackers + 1).fill(1, attackers);
  let losses = 0;
  const wins = battles.map((battle) => {
    const fought = fight(arriving, battle, reserve);
    losses += fought.losses;
    arriving = fought.left.subarray(1); // one army stays behind
    // Dice can always go wrong, even where floating point has lost sight of it.
    return Math.min(
      fought.left.reduce((sum, chance) => sum + chance, 0),
      1 - NEGLIGIBLE,
    );
  });
  return { wins, losses };
}
