import { html, useEffect, useState } from "/vendor/preact.js";
import { latestAction } from "../board/action.js";
import { Board } from "../board/board.js";
import { sought } from "../board/marks.js";
import { Ties, tieTo } from "../board/ties.js";
import { Emblem, nameOf } from "../ui/emblem.js";
import { Icon, IconButton } from "../ui/icon.js";
import { lazy } from "../ui/lazy.js";
import { Countdown } from "../ui/time.js";
import { DiceTray } from "./dice.js";
import { Dock } from "./dock/dock.js";
import { panelsCover, useOpenPanel } from "./open-panel.js";
import { standingOf } from "./panels/players.js";
import { usePlan } from "./plan.js";
import { Side } from "./side.js";
import { isOver } from "./table.js";

/** @typedef {import("../board/atlas.js").Region} Region */

const Replay = lazy(() => import("./dock/replay.js"));

/** @param {{view: GameView, seat: number}} props */
function Standing({ view, seat }) {
  const tie = tieTo(view, seat);
  return html`
    ${tie && html`<span class="tie ${tie}"><${Icon} name=${tie} /><span class="who">${tie}</span></span>`}
    ${view.mover === seat && html`<span class="tie"><${Icon} name="play" /><span class="who">to move</span></span>`}`;
}

/** @param {{game: import("./table.js").Game}} props */
function Banner({ game: { view, atlas, skew } }) {
  const stage = isOver(view) ? "Game over" : view.round ? `Round ${view.round}` : "Allocation";
  return html`
    <div class="banner">
      <a class="button square" href="#/" aria-label="All games"><${Icon} name="back" /></a>
      <div class="grow">
        <h1>${stage}</h1>
        <small>
          <span class="wide-only">${atlas.name}</span>
          ${
            view.deadline &&
            !isOver(view) &&
            html`
            <span><${Icon} name="clock" /> <${Countdown} to=${view.deadline} skew=${skew} /> left</span>`
          }
        </small>
      </div>
      <ul class="roster">
        ${view.players.map(
          (player) => html`
            <li class="${player.status} ${player.seat === view.you?.seat ? "own" : ""}"
              title="${nameOf(player)}: ${standingOf(view, player)}">
              <${Emblem} seat=${player.seat} />
              <span class="who">${player.seat === view.you?.seat ? "You" : nameOf(player)}</span>
              ${!isOver(view) && html`<${Standing} view=${view} seat=${player.seat} />`}
              ${player.turn === "done" && !isOver(view) && html`<${Icon} name="check" />`}
              <span class="unseen">${standingOf(view, player)}</span>
            </li>`,
        )}
      </ul>
    </div>`;
}

/** A game that has a board. @param {{game: import("./table.js").Game}} props */
export function WarRoom({ game }) {
  const { view, atlas } = game;
  const plan = usePlan(view);
  const [open, setOpen] = useOpenPanel();
  const [opened] = useState(view.version);
  const [region, setRegion] = useState(/** @type {Region | undefined} */ (undefined));
  const [past, setPast] = useState(/** @type {import("./dock/replay.js").Past | null} */ (null));
  const [studied, setStudied] = useState("");
  const planning = Boolean(plan.from || plan.sources.length || plan.places.length);
  useEffect(() => setStudied(""), [planning]);
  const yourMove = isYourMove(view);
  useEffect(() => {
    document.title = `${yourMove ? "Your move" : atlas.name} · Hegemon`;
  }, [yourMove]);

  /** A phone's panel covers the map, and has to make way for it. */
  const showMap = () => panelsCover() && setOpen("");
  useEffect(() => sought.watch(() => sought.get().length && showMap()), []);
  function replay() {
    setPast({ view, events: [] });
    showMap();
  }
  /** @param {Region} [chosen] */
  function visit(chosen) {
    setRegion(chosen);
    showMap();
  }
  const move = past?.events.findLast((event) => event.from || event.to);
  // With no move to pick, a tap shows a territory's name and its neighbours.
  const study = {
    from: studied,
    neighbours: studied ? atlas.place(studied).borders : [],
    pick: (/** @type {string} */ id) => setStudied(id === studied ? "" : id),
    cancel: () => setStudied(""),
  };
  const present = planning
    ? plan
    : {
        ...study,
        ...(!studied && !isOver(view) && latestAction(game.events, view.you?.seat, opened)),
      };
  const marks = past ? { from: move?.from, to: move?.to } : present;
  // A past deadline is not counting down.
  const shown = past ? { ...game, view: { ...past.view, deadline: null } } : game;
  const won = !past && view.winners.includes(view.you?.seat ?? 0);
  return html`
    <div class="war-room">
      <${Banner} game=${shown} />
      <${Board} atlas=${atlas} view=${shown.view} marks=${marks} region=${region}
        byRegion=${open === "Continents" && !region}>
        ${won && html`<p class="laurel" aria-hidden="true"><${Icon} name="trophy" />Victory</p>`}
        <div class="legend">
        ${
          region &&
          html`
          <p class="lens">
            ${region.name} <b class="bonus">+${region.bonus}</b>
            <${IconButton} icon="close" label="Show every continent" onClick=${() => visit()} />
          </p>`
        }
        ${!isOver(shown.view) && html`<${Ties} view=${shown.view} />`}
        </div>
      <//>
      <div class="tray-slot">${!past && html`<${DiceTray} game=${game} />`}</div>
      ${
        past
          ? html`<${Replay} game=${game} show=${setPast} close=${() => setPast(null)} />`
          : html`<${Dock} game=${game} plan=${plan} replay=${replay} />`
      }
      <${Side} game=${game} open=${open} setOpen=${setOpen} replay=${replay} region=${region}
        visit=${visit} />
    </div>`;
}
