import { html, useEffect } from "/vendor/preact.js";
import { useLive } from "../api/live.js";
import { signedIn } from "../api/session.js";
import { link, route } from "../lib/router.js";
import { load } from "../lib/saved.js";
import { useStore } from "../lib/store.js";
import { Icon } from "../ui/icon.js";
import { markRead, pageOf, refreshUnread, unread } from "./unread.js";

/** Counts what is unread. What is about the page in view counts as read. */
export function Bell() {
  const [all, address] = [useStore(unread), useStore(route)];
  const elsewhere = all.filter((news) => pageOf(news) !== link(...address));
  useLive(({ type }) => type === "notification", refreshUnread, { slowness: 10 });
  useEffect(() => {
    refreshUnread();
    if (!load(`push.${signedIn.get()}`)) return;
    import("./push.js").then(({ renew }) => renew()).catch(() => {});
  }, []);
  useEffect(() => {
    if (!document.hidden) markRead(all.filter((news) => !elsewhere.includes(news)));
  }, [all, address]);

  const number = elsewhere.length > 9 ? "9+" : elsewhere.length;
  return html`
    <a class="bell" href="#/notifications" aria-current=${address[0] === "notifications" ? "page" : undefined}>
      <${Icon} name="bell" /><span class="unseen">Notifications</span>
      ${number !== 0 && html`<b class="count">${number}<span class="unseen"> unread</span></b>`}
    </a>`;
}
