import { html } from "/vendor/preact.js";
import { mapDocument } from "../api/maps.js";
import { useLoad } from "../lib/loading.js";
import { link } from "../lib/router.js";
import { Emblem, nameOf } from "../ui/emblem.js";
import { Icon } from "../ui/icon.js";
import { Moment } from "../ui/time.js";
import { useCatalogue } from "./catalogue.js";
import { inBrief, unusual } from "./options.js";

const STANDINGS = { can_play: "Can play", waiting: "Waiting", out: "Out" };

/** @param {GameSummary} game */
function stageOf({ status, players, seats, round, winners, seat }) {
  return {
    waiting: `${players.length} of ${seats} seats taken`,
    allocating: "Blind allocation",
    active: `Round ${round}`,
    finished: winners.includes(seat ?? 0) ? "You won" : "Finished",
    abandoned: "Abandoned",
  }[status];
}

/** @param {{game: GameSummary}} props */
export function GameCard({ game }) {
  const { data: map } = useLoad(() => mapDocument(game.map), [game.map]);
  const running = game.status === "active" || game.status === "allocating";
  const { data: catalogue } = useCatalogue();
  const rules =
    catalogue && unusual(catalogue, game.options).filter(({ control }) => control !== "timezone");
  return html`
    <li>
      <a class="card game-card ${game.standing}" href=${link("games", game.id)}>
        <div class="row">
          <h3 class="grow">${map?.name ?? "Game"}</h3>
          <span class="tag ${game.standing === "can_play" ? "lit" : ""}">
            ${game.standing ? STANDINGS[game.standing] : "Join"}
          </span>
        </div>
        <p class="muted">
          ${stageOf(game)}
          ${running && game.deadline && html` · play by <${Moment} at=${game.deadline} />`}
        </p>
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
