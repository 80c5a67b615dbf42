import { html } from "/vendor/preact.js";
import { me } from "../api/me.js";
import { signedIn } from "../api/session.js";
import { link } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { Icon } from "./icon.js";

/** @param {{page: string}} props */
export function Header({ page }) {
  const account = useStore(me);
  const inside = useStore(signedIn);
  /** @param {string} to @param {import("./icon.js").IconName} icon @param {string} label */
  const entry = (to, icon, label, unread = 0) => html`
    <a href=${link(to)} aria-current=${page === to ? "page" : undefined}>
      <${Icon} name=${icon} /><span>${label}</span>
      ${unread > 0 && html`<b class="count">${unread}<span class="unseen"> unread</span></b>`}
    </a>`;
  return html`
    <header class="masthead">
      <a class="brand" href="#/"><img src="/icon.svg" alt="" width="28" height="28" />Hegemon</a>
      <nav aria-label="Site">
        ${entry("", "swords", inside ? "Games" : "Play")}
        ${entry("rankings", "trophy", "Rankings")}
        ${inside && entry("chat", "talk", "Chat")}
        ${inside && entry("messages", "mail", "Messages", account?.unread)}
        ${entry("help", "help", "Help")}
        ${inside && entry("settings", "person", "Account")}
      </nav>
    </header>`;
}
