import { html, useEffect, useState } from "/vendor/preact.js";
import { get } from "../api/client.js";
import { useLive } from "../api/live.js";
import { me, noteGames } from "../api/me.js";
import { useList, useLoad } from "../lib/loading.js";
import { go } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { GameCard } from "../lobby/game-card.js";
import { quickGame } from "../lobby/quick.js";
import { Backdrop } from "../ui/backdrop.js";
import { Form, Segments } from "../ui/form.js";
import { Listing } from "../ui/loaded.js";

/** @type {Choices<string>} */
const LEVELS = [
  ["easy", "Easy"],
  ["hard", "Hard"],
];
const URGENCY = ["can_play", "waiting", "out", null];

/** @param {GameSummary[]} games */
const cards = (games) => html`
  <ul class="grid">
    ${games
      .toSorted((a, b) => URGENCY.indexOf(a.standing) - URGENCY.indexOf(b.standing))
      .map((game) => html`<${GameCard} key=${game.id} game=${game} />`)}
  </ul>`;

export default function Lobby() {
  const account = useStore(me);
  const [level, setLevel] = useState("easy");
  const { data: motd } = useLoad(() => get("/motd"), []);
  const [own, open] = [useList("/me/games"), useList("/games")];
  useLive(({ type }) => type === "game", own.reload, { pushed: !own.error, slowness: 3 });
  useLive(() => false, open.reload, { slowness: 4 });
  useEffect(() => own.data && noteGames(own.data), [own.data]);
  const joinable = { ...open, data: open.data?.filter((game) => game.seat === null) };
  const beside = html`
    <${Segments} label="Computer players" choices=${LEVELS} value=${level} set=${setLevel} />
    <a class="button" href="#/new">New game</a>`;
  return html`
    <div class="page">
      <section class="card hero stack">
        <${Backdrop} />
        <h1>Welcome${account && `, ${account.name}`}</h1>
        <p class="muted">Take on two computer players now, or set up a game for your friends.</p>
        <${Form} submit=${async () => go("games", await quickGame(level))} action="Quick game"
          beside=${beside} />
      </section>
      ${motd?.text && html`<p class="motd"><strong>Message of the day</strong>${motd.text}</p>`}
      <section class="stack">
        <h2>Your games</h2>
        <${Listing} list=${own} empty="You are in no game yet.">${cards}<//>
      </section>
      <section class="stack">
        <div class="row">
          <h2 class="grow">Waiting for players</h2>
          <button class="small" onClick=${open.reload}>Refresh</button>
        </div>
        <${Listing} list=${joinable} empty="Nobody is looking for players just now.">${cards}<//>
      </section>
    </div>`;
}
