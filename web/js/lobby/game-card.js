import { html } from "/vendor/preact.js";
import { mapDocument } from "../api/maps.js";
import { useLoad } from "../lib/loading.js";
import { awaited, bootWarning, myTimes } from "../lib/next.js";
import { link } from "../lib/router.js";
import { Emblem, nameOf } from "../ui/emblem.js";
import { Icon } from "../ui/icon.js";
import { useCatalogue } from "./catalogue.js";
import { inBrief, unusual } from "./options.js";

const STANDINGS = { can_play: "Can play", waiting: "Waiting", out: "Out" };

/** @param {GameSummary} game */
export function tagOf({ standing, status, winners, seat }) {
  if (!standing) return "Join";
  if (status !== "finished") return status === "abandoned" ? "No result" : STANDINGS[standing];
  return winners.includes(seat ?? 0) ? "Won" : winners.length ? "Lost" : "Draw";
}

/** @param {GameSummary} game */
function stageOf({ status, players, seats, round }) {
  return {
    waiting: `${players.length} of ${seats} seats taken`,
    allocating: "Blind allocation",
    active: `Round ${round}`,
    finished: "Finished",
    abandoned: "Abandoned",
  }[status];
}

/** @param {{game: GameSummary}} props */
export function GameCard({ game }) {
  const { data: map } = useLoad(() => mapDocument(game.map), [game.map]);
  const running = game.status === "active" || game.status === "allocating";
  const [times, warning] = [myTimes(game), bootWarning(game)];
  const { data: catalogue } = useCatalogue();
  const rules =
    catalogue && unusual(catalogue, game.options).filter(({ control }) => control !== "timezone");
  return html`
    <li>
      <a class="card game-card ${game.standing}" href=${link("games", game.id)}>
        <div class="row">
          <h3 class="grow">${map?.name ?? "Game"} <small>#${game.id.slice(0, 4)}</small></h3>
          <span class="tag ${game.standing === "can_play" ? "lit" : ""}">
            ${tagOf(game)}
          </span>
        </div>
        <p class="muted">
          ${stageOf(game)}
          ${game.next?.waits_for === "players" && ` · waiting for ${awaited(game)}`}
          ${times && html`<br />${times}`}
        </p>
        ${warning && html`<p class="news">${warning}</p>`}
        <ul class="roster">
          ${game.players.map(
            (player) => html`
              <li class=${player.status}>
                <${Emblem} seat=${player.seat} />${nameOf(player)}
                ${
                  running &&
                  player.turn === "done" &&
                  html`
                  <${Icon} name="check" /><span class="unseen">has played</span>`
                }
              </li>`,
          )}
        </ul>
        <small>${rules && inBrief(rules)}</small>
      </a>
    </li>`;
}
