import { html, useEffect, useState } from "/vendor/preact.js";
import { at, get, send } from "../api/client.js";
import { useLive } from "../api/live.js";
import { useList, useLoad } from "../lib/loading.js";
import { link } from "../lib/router.js";
import { Listing, Pending } from "../ui/loaded.js";
import { NewMark } from "../ui/new-mark.js";
import { complain } from "../ui/notices.js";
import { Removal } from "../ui/removal.js";
import { Report } from "../ui/report.js";
import { Moment } from "../ui/time.js";
import { Composer } from "./composer.js";
import { linkTo } from "./moments.js";

/** @param {Schemas["ForumThread"]} thread */
export const titleOf = ({ title }) => title || "(Removed)";

/** @param {Schemas["ForumThread"]} thread */
export const stateOf = ({ pinned, locked }) => html`
  ${pinned && html`<span class="tag">Pinned</span>`}${locked && html`<span class="tag">Locked</span>`}`;

/** @param {{post: Schemas["ForumPost"], reader: Me, first: boolean}} props */
function Post({ post, reader, first }) {
  const { id, name, text, moment } = post;
  const own = name === reader.name;
  const remove = () => send("DELETE", own ? at`/posts/${id}` : at`/admin/posts/${id}`);
  const seen = () => send("PUT", at`/me/read-posts/${id}`).catch(() => {});
  const absence = post.blocked ? "You have blocked this player." : "This post was removed.";
  return html`
    <li class="post">
      <div class="row byline">
        <a href=${link("player", name)}>${name}</a>
        <${NewMark} unread=${post.unread} seen=${seen} /><${Moment} at=${post.at} />
        ${
          (own ? text : reader.operator && (text || first)) &&
          html`<${Removal} label=${first && !own ? "Remove thread" : "Remove"} done="Removed" remove=${remove} />`
        }
        ${text && !own && html`<${Report} subject=${{ forum: id }} />`}
      </div>
      ${text ? html`<p>${text}</p>` : html`<p class="muted">${absence}</p>`}
      ${moment && html`<a href=${linkTo(moment)}>See this moment of the game</a>`}
    </li>`;
}

/** @param {{id: string, reader: Me, back: Children}} props */
export function Thread({ id, reader, back }) {
  const head = useLoad(() => get(at`/threads/${id}`), [id]);
  const posts = useList(at`/threads/${id}/posts`);
  function reload() {
    head.reload();
    posts.reload();
  }
  useLive(() => false, reload, { pushed: false, slowness: 10 });
  // A thread opens at its first unread post, however many pages down that is.
  const firstUnread = posts.data?.findIndex(({ unread }) => unread) ?? -1;
  useEffect(() => void (firstUnread < 0 && posts.more?.()), [posts.data]);
  const ready = Boolean(head.data && posts.data && (firstUnread >= 0 || !posts.more));
  const [placed, setPlaced] = useState(false);
  useEffect(() => {
    if (!ready || placed) return;
    setPlaced(true);
    if (firstUnread > 0) document.querySelectorAll("li.post")[firstUnread].scrollIntoView();
  }, [ready]);
  /** @type {Schemas["ForumThread"] | undefined} */
  const thread = head.data;
  if (!thread) return html`${back}<${Pending} ...${head} />`;
  /** @param {"pinned" | "locked"} name @param {string} on @param {string} off */
  const toggle = (name, on, off) => html`
    <button class="small"
      onClick=${() => send("PATCH", at`/admin/threads/${id}`, { [name]: !thread[name] }).then(reload, complain)}>
      ${thread[name] ? off : on}
    </button>`;
  /** @param {Schemas["ForumPost"]} post @param {number} place */
  const item = (post, place) =>
    html`<${Post} key=${post.id} post=${post} reader=${reader} first=${place === 0} />`;
  const composer =
    thread.locked && !reader.operator
      ? html`<p class="empty">An operator has locked this thread.</p>`
      : html`<${Composer} path=${at`/threads/${id}/posts`} posted=${reload} />`;
  return html`
    ${back}
    <header class="row">
      <h1 class="grow">${titleOf(thread)}</h1>
      ${stateOf(thread)}
      ${reader.operator && [toggle("pinned", "Pin", "Unpin"), toggle("locked", "Lock", "Unlock")]}
    </header>
    <section class="card stack">
      <${Listing} list=${posts} empty="">${(/** @type {any[]} */ all) => html`<ol>${all.map(item)}</ol>`}<//>
    </section>
    ${posts.data && !posts.more && composer}`;
}
