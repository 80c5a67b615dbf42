import { html } from "/vendor/preact.js";

/** @param {{error?: string, reload?: () => void}} props */
export const Pending = ({ error, reload }) =>
  error
    ? html`
        <div class="empty" role="alert">
          <p>${error}</p>
          <button onClick=${reload}>Try again</button>
        </div>`
    : html`<p class="empty loading">Loading…</p>`;

/**
 * What `useList` has loaded.
 * @param {object} props
 * @param {ReturnType<typeof import("../lib/loading.js").useList>} props.list
 * @param {string} props.empty
 * @param {(items: any[]) => Children} props.children
 */
export function Listing({ list, empty, children }) {
  if (!list.data) return html`<${Pending} ...${list} />`;
  return html`
    ${list.data.length ? children(list.data) : html`<p class="empty">${empty}</p>`}
    ${list.more && html`<button class="quiet" onClick=${list.more}>Show more</button>`}`;
}
