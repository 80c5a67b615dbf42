import { html, useRef, useState } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { useLive } from "../api/live.js";
import { signedIn } from "../api/session.js";
import { useList } from "../lib/loading.js";
import { useRemembered } from "../lib/remembered.js";
import { reasonOf } from "../lib/words.js";
import { withValue } from "./form.js";
import { Listing } from "./loaded.js";
import { Moment } from "./time.js";

/** The box is free for the next line at once. Lines go out in order, and one that fails comes back.
 * @param {{path: string, action: string, post: (text: string) => Promise<unknown>}} props */
function Composer({ path, action, post }) {
  const [draft, setDraft] = useRemembered(`line.${signedIn.get()}.${path}`, "");
  const [refusal, setRefusal] = useState("");
  const [unsent, setUnsent] = useState(0);
  const queue = useRef(/** @type {Promise<unknown>} */ (Promise.resolve()));
  /** @param {SubmitEvent} event */
  function submitted(event) {
    event.preventDefault();
    setDraft(() => "");
    setRefusal("");
    setUnsent((lines) => lines + 1);
    queue.current = queue.current
      .then(() => post(draft))
      .catch((error) => {
        setRefusal(reasonOf(error));
        setDraft((typed) => `${draft} ${typed}`.trim());
      })
      .finally(() => setUnsent((lines) => lines - 1));
  }
  return html`
    <form class="composer" onSubmit=${submitted}>
      <input aria-label="Your message" placeholder="Say something" maxlength="500"
        autocomplete="off" required value=${draft}
        onInput=${withValue((text) => setDraft(() => text))} />
      ${refusal && html`<p class="refusal" role="alert">${refusal}</p>`}
      <button class="primary">${action}</button>
    </form>
    ${unsent > 0 && html`<small role="status">Sending…</small>`}`;
}

/**
 * Posts, from the newest, under a box for writing one.
 * @param {object} props
 * @param {string} props.path
 * @param {(frame: import("../api/live.js").Frame) => boolean} props.concerns
 * @param {(post: any) => Children} props.byline
 * @param {(post: any) => Children} props.tools
 * @param {object} [props.extra] more fields for a new post
 * @param {string} [props.action] the label of the button that posts
 * @param {Children} [props.instead] of the box, for one who cannot post
 * @param {Children} [props.children] more controls for a new post
 */
export function Conversation({ path, concerns, byline, tools, extra, action, instead, children }) {
  const list = useList(path);
  useLive(concerns, list.reload);
  /** @param {string} text */
  const post = (text) => send("POST", path, { text, ...extra }).then(list.reload);
  /** @param {{id: string, text: string, at: string, notice?: boolean}} each */
  const item = (each) => html`
    <li key=${each.id} class="post ${each.notice ? "notice" : ""}">
      <div class="row byline">
        ${byline(each)}<${Moment} at=${each.at} />${tools(each)}
      </div>
      <p>${each.text}</p>
    </li>`;
  return html`
    ${instead || html`<${Composer} path=${path} action=${action ?? "Send"} post=${post} />`}
    ${children}
    <${Listing} list=${list} empty="Nobody has said anything yet.">
      ${(/** @type {any[]} */ posts) => html`<ol class="posts">${posts.map(item)}</ol>`}
    <//>`;
}
