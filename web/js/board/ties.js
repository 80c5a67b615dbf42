import { html } from "/vendor/preact.js";
import { Emblem, nameOf } from "../ui/emblem.js";
import { Icon } from "../ui/icon.js";

/** What a seat is to the viewer, if anything. @param {GameView} view @param {number} [seat] */
export function tieTo({ you, players }, seat) {
  if (!you || !seat || seat === you.seat) return undefined;
  if (players.find((each) => each.seat === you.seat)?.target === seat) return "target";
  return you.allies.includes(seat) ? "ally" : undefined;
}

/** The key to the marks on the badges, and whose turn it is. @param {{view: GameView}} props */
export const Ties = ({ view }) =>
  view.players.map((player) => {
    const tie = tieTo(view, player.seat);
    const moving = view.mover === player.seat && player.seat !== view.you?.seat;
    return (
      (tie || moving) &&
      html`
      <p class="tie">
        <${Emblem} seat=${player.seat} /><b>${nameOf(player)}</b>
        ${tie && html`<span class=${tie}><${Icon} name=${tie} /> your ${tie}</span>`}
        ${moving && html`<span><${Icon} name="play" /> to move</span>`}
      </p>`
    );
  });
