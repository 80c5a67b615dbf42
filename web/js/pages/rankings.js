import { html, useState } from "/vendor/preact.js";
import { PlayerSearch } from "../account/player-search.js";
import { at } from "../api/client.js";
import { me } from "../api/me.js";
import { useList } from "../lib/loading.js";
import { link } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { Segments } from "../ui/form.js";
import { IconButton } from "../ui/icon.js";
import { Listing } from "../ui/loaded.js";

/** @type {Choices<boolean>} */
const SPANS = [
  [false, "Overall"],
  [true, "By month"],
];
const months = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

export default function Rankings() {
  const account = useStore(me);
  const [monthly, setMonthly] = useState(false);
  const [monthsAgo, setMonthsAgo] = useState(0);
  const now = new Date();
  const month = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - monthsAgo));
  const list = useList(
    monthly ? at`/rankings?month=${month.toISOString().slice(0, 7)}` : "/rankings",
  );
  /** @param {Got<"/rankings">["items"]} rows */
  const table = (rows) => html`
    <table class="ranks">
      <thead><tr><th>Rank</th><th class="who">Player</th><th>${monthly ? "Points" : "Rating"}</th></tr></thead>
      <tbody>
        ${rows.map(
          ({ rank, name, points }) => html`
            <tr class="${rank <= 3 ? "podium" : ""} ${name === account?.name ? "own" : ""}">
              <td>${rank}</td>
              <th scope="row"><a href=${link("player", name)}>${name}</a></th>
              <td>${points}</td>
            </tr>`,
        )}
      </tbody>
    </table>`;
  return html`
    <div class="page narrow">
      <header class="row">
        <h1 class="grow">Rankings</h1>
        <${Segments} label="Period" choices=${SPANS} value=${monthly} set=${setMonthly} />
      </header>
      ${account && html`<${PlayerSearch} />`}
      <div class="card stack">
        ${
          monthly &&
          html`
          <div class="row">
            <h2 class="grow">${months.format(month)}</h2>
            <${IconButton} icon="back" label="Month before" onClick=${() => setMonthsAgo(monthsAgo + 1)} />
            <${IconButton} icon="next" label="Month after" aria-disabled=${!monthsAgo}
              onClick=${() => setMonthsAgo(Math.max(0, monthsAgo - 1))} />
          </div>`
        }
        <${Listing} list=${list} empty="Nobody has scored yet.">${table}<//>
      </div>
    </div>`;
}
