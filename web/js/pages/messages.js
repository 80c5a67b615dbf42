import { html, useEffect, useRef, useState } from "/vendor/preact.js";
import { at, send } from "../api/client.js";
import { useLive } from "../api/live.js";
import { refreshMe } from "../api/me.js";
import { useList } from "../lib/loading.js";
import { link } from "../lib/router.js";
import { listed } from "../lib/words.js";
import { Field, Form, withValue } from "../ui/form.js";
import { Listing } from "../ui/loaded.js";
import { complain, notify } from "../ui/notices.js";
import { Report } from "../ui/report.js";
import { Moment } from "../ui/time.js";

/** @typedef {Got<"/messages">["items"][number]} Message */

/** @type {Record<string, string>} */
const REFUSALS = {
  unknown_player: "there is no such player",
  inbox_full: "their inbox is full",
  blocked: "they take no messages from you",
};

/** @param {{parts: string[]}} props the first part is whom to write to */
export default function Messages({ parts: [first = ""] }) {
  const inbox = useList("/messages");
  const [to, setTo] = useState(first);
  // Reading marks a message as read, but it should stand out until the reader leaves.
  const fresh = useRef(new Set()).current;
  for (const { id, read } of inbox.data ?? []) if (!read) fresh.add(id);
  useLive(({ type }) => type === "message", inbox.reload, { slowness: 3 });
  useEffect(() => void refreshMe(), [inbox.data]);

  /** @param {Fields} fields */
  async function write({ text }) {
    /** @type {{delivered: string[], refused: {name: string, code: string}[]}} */
    const { delivered, refused } = await send("POST", "/messages", {
      to: to.split(/[\s,]+/).filter(Boolean),
      text,
    });
    if (delivered.length) notify(`Sent to ${listed(delivered)}.`);
    // What is left in the form is what has yet to be sent.
    setTo(refused.map(({ name }) => name).join(", "));
    const why = refused.map(({ name, code }) => `Not sent to ${name}: ${REFUSALS[code] ?? code}.`);
    if (why.length) throw new Error(why.join(" "));
  }

  /** @param {Message} message */
  function item({ id, from, from_site: fromSite, to, text, at: time }) {
    const reply = () => {
      setTo(from);
      document.querySelector("textarea")?.focus();
    };
    const remove = () => send("DELETE", at`/messages/${id}`).then(inbox.reload, complain);
    return html`
      <li key=${id} class="post">
        <div class="row byline">
          ${fromSite ? html`<strong>${from}</strong>` : html`<a href=${link("player", from)}>${from}</a>`}
          ${fresh.has(id) && html`<span class="tag lit">New</span>`}
          <${Moment} at=${time} />
          ${!fromSite && html`<button class="link" onClick=${reply}>Reply</button>`}
          <button class="link" onClick=${remove}>Delete</button>
          ${!fromSite && html`<${Report} subject=${{ message: id }} />`}
        </div>
        ${to.length > 1 && html`<small>To ${listed(to)}</small>`}
        <p>${text}</p>
      </li>`;
  }

  return html`
    <div class="page">
      <h1>Messages</h1>
      <div class="columns">
        <section class="card stack">
          <h2>Inbox</h2>
          <${Listing} list=${inbox} empty="Your inbox is empty.">
            ${(/** @type {Message[]} */ messages) => html`<ol>${messages.map(item)}</ol>`}
          <//>
        </section>
        <section class="card stack">
          <h2>Write</h2>
          <${Form} submit=${write} action="Send" clears>
            <${Field} label="To" hint="One name or several, with commas between." value=${to}
              onInput=${withValue(setTo)} autocapitalize="none" required />
            <${Field} as="textarea" label="Message" name="text" rows=${5} maxlength=${1000} required />
          <//>
        </section>
      </div>
    </div>`;
}
