import { html } from "/vendor/preact.js";
import { at } from "../api/client.js";
import { useLive } from "../api/live.js";
import { me } from "../api/me.js";
import { Composer } from "../forums/composer.js";
import { stateOf, Thread, titleOf } from "../forums/thread.js";
import { useList } from "../lib/loading.js";
import { go, link } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { count } from "../lib/words.js";
import { Listing, Pending } from "../ui/loaded.js";
import { Moment } from "../ui/time.js";

/** @typedef {Schemas["ForumBoard"]} Board */

/** @param {{unread: boolean}} entry */
const mark = ({ unread }) => unread && html`<span class="tag lit">New</span>`;

/** @param {Board} board */
const boardRow = (board) => html`
  <li key=${board.id} class="post">
    <div class="row">
      <h2><a href=${link("forums", board.id)}>${board.name}</a></h2>
      ${mark(board)}${board.hidden && html`<span class="tag">Operators only</span>`}
    </div>
    <p class="muted">${board.about}</p>
  </li>`;

/** @param {Schemas["ForumThread"]} thread */
const threadRow = (thread) => html`
  <li key=${thread.id} class="post">
    <div class="row">
      <a href=${link("forums", thread.board, thread.id)}>${titleOf(thread)}</a>${mark(thread)}${stateOf(thread)}
    </div>
    <small>
      By ${thread.name} · ${count(thread.replies, "reply", "replies")} · last post${" "}
      <${Moment} at=${thread.last_at} />
    </small>
  </li>`;

/** @param {{board: Board}} props */
function Threads({ board }) {
  const path = at`/boards/${board.id}/threads`;
  const list = useList(path);
  useLive(() => false, list.reload, { pushed: false, slowness: 20 });
  return html`
    <a href="#/forums">‹ Forums</a>
    <h1>${board.name}</h1>
    <section class="card stack">
      <${Listing} list=${list} empty="Nobody has posted here yet.">
        ${(/** @type {any[]} */ all) => html`<ol>${all.map(threadRow)}</ol>`}
      <//>
    </section>
    <${Composer} path=${path} titled posted=${({ thread }) => go("forums", board.id, thread)} />`;
}

/** @param {{parts: string[]}} props a board, and a thread on it */
export default function Forums({ parts: [boardId, threadId] }) {
  const reader = useStore(me);
  const boards = useList("/boards");
  useLive(() => false, boards.reload);
  /** @type {Board | undefined} */
  const board = boards.data?.find(({ id }) => id === boardId);
  function content() {
    if (!reader || !boards.data) return html`<${Pending} ...${boards} />`;
    if (board && threadId) {
      const back = html`<a href=${link("forums", board.id)}>‹ ${board.name}</a>`;
      return html`<${Thread} id=${threadId} reader=${reader} back=${back} />`;
    }
    if (board) return html`<${Threads} board=${board} />`;
    return html`
      <h1>Forums</h1>
      ${boardId && html`<p class="refusal" role="alert">There is no such board.</p>`}
      <ol class="card">${boards.data.map(boardRow)}</ol>`;
  }
  return html`<div class="page narrow">${content()}</div>`;
}
