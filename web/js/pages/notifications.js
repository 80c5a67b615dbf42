import { html, useEffect, useRef } from "/vendor/preact.js";
import { useLive } from "../api/live.js";
import { me } from "../api/me.js";
import { useList } from "../lib/loading.js";
import { useStore } from "../lib/store.js";
import { Choices } from "../notifications/choices.js";
import { markRead, pageOf } from "../notifications/unread.js";
import { Listing, Pending } from "../ui/loaded.js";
import { Moment } from "../ui/time.js";

/** @typedef {import("../notifications/unread.js").News} News */

export default function Notifications() {
  const account = useStore(me);
  const list = useList("/me/notifications?limit=20");
  const fresh = useRef(new Set()).current;
  const unread = list.data?.filter(({ read }) => !read) ?? [];
  for (const { id } of unread) fresh.add(id);
  useLive(({ type }) => type === "notification", list.reload, { slowness: 3 });
  useEffect(() => void (document.hidden || markRead(unread)), [list.data]);

  /** Each is what was so at its time, which the byline gives first. @param {News} news */
  const row = (news) => html`
    <li class="post" key=${news.id}>
      <div class="row byline">
        <${Moment} at=${news.at} />${news.round ? html`<span class="muted">Round ${news.round}</span>` : null}
        ${fresh.has(news.id) && html`<span class="tag lit">New</span>`}
      </div>
      <a href=${pageOf(news)}>${news.text}</a>
    </li>`;
  return html`
    <div class="page">
      <header class="row">
        <h1 class="grow">Notifications</h1>
        <button class="small" onClick=${() => document.getElementById("choices")?.scrollIntoView()}>Settings</button>
      </header>
      <div class="columns even">
        <section class="card stack">
          <h2>The last 30 days</h2>
          <${Listing} list=${list} empty="Nothing has happened yet.">
            ${(/** @type {News[]} */ all) => html`<ol>${all.map(row)}</ol>`}
          <//>
        </section>
        ${account ? html`<${Choices} account=${account} />` : html`<${Pending} />`}
      </div>
    </div>`;
}
