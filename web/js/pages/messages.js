import { html, useEffect, useState } from "/vendor/preact.js";
import { at, send } from "../api/client.js";
import { useLive } from "../api/live.js";
import { me, refreshMe } from "../api/me.js";
import { signedIn } from "../api/session.js";
import { useList } from "../lib/loading.js";
import { useRemembered } from "../lib/remembered.js";
import { link } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { listed } from "../lib/words.js";
import { Field, Form, Segments, withValue } from "../ui/form.js";
import { GuestNote } from "../ui/guest-note.js";
import { Listing } from "../ui/loaded.js";
import { NewMark } from "../ui/new-mark.js";
import { notify } from "../ui/notices.js";
import { Removal } from "../ui/removal.js";
import { Report } from "../ui/report.js";
import { Moment } from "../ui/time.js";

/** @typedef {Got<"/messages">["items"][number]} Message */

const INBOX = "/messages?mark_read=false";
/** @type {Choices<string>} */
const BOXES = [
  [INBOX, "Inbox"],
  ["/me/sent-messages", "Sent"],
];
/** @type {Record<string, string>} */
const REFUSALS = {
  unknown_player: "there is no such player",
  inbox_full: "their inbox is full",
  blocked: "they take no messages from you",
};

/** @param {{message: Message, reply: (to: string[]) => void}} props */
function Received({ message, reply }) {
  const { id, from, from_site: fromSite, to, text, at: time } = message;
  const all = [...new Set([from, ...to])].filter((name) => name !== me.get()?.name);
  const seen = () => send("POST", "/me/read-messages", { ids: [id] }).then(refreshMe, () => {});
  const remove = () => send("DELETE", at`/messages/${id}`).then(refreshMe);
  return html`
    <li class="post">
      <div class="row byline">
        ${fromSite ? html`<strong>${from}</strong>` : html`<a href=${link("player", from)}>${from}</a>`}
        <${NewMark} unread=${!message.read} seen=${seen} />
        <${Moment} at=${time} />
        ${!fromSite && html`<button class="link" onClick=${() => reply([from])}>Reply</button>`}
        ${all.length > 1 && html`<button class="link" onClick=${() => reply(all)}>Reply to all</button>`}
        <${Removal} label="Delete" done="Deleted" remove=${remove} />
        ${!fromSite && html`<${Report} subject=${{ message: id }} />`}
      </div>
      ${to.length > 1 && html`<small>To ${listed(to)}</small>`}
      <p>${text}</p>
    </li>`;
}

/** @param {Message} message */
const sent = ({ id, to, text, at: time }) => html`
  <li key=${id} class="post">
    <div class="row byline"><strong>To ${listed(to)}</strong><${Moment} at=${time} /></div>
    <p>${text}</p>
  </li>`;

/** @param {{parts: string[]}} props the first part is whom to write to */
export default function Messages({ parts: [first = ""] }) {
  const account = useStore(me);
  const [box, setBox] = useState(INBOX);
  const list = useList(box);
  const [to, setTo] = useRemembered(`letter.to.${signedIn.get()}`, "");
  const [text, setText] = useRemembered(`letter.text.${signedIn.get()}`, "");
  useEffect(() => void (first && setTo(() => first)), []);
  useLive(({ type }) => type === "message", list.reload, { slowness: 3 });

  async function write() {
    /** @type {{delivered: string[], refused: {name: string, code: string}[]}} */
    const { delivered, refused } = await send("POST", "/messages", {
      to: to.split(/[\s,]+/).filter(Boolean),
      text,
    });
    if (delivered.length) notify(`Sent to ${listed(delivered)}.`);
    if (box !== INBOX) list.reload();
    // What is left in the form is what has yet to be sent.
    setTo((typed) => (typed === to ? refused.map(({ name }) => name).join(", ") : typed));
    const why = refused.map(({ name, code }) => `Not sent to ${name}: ${REFUSALS[code] ?? code}.`);
    if (why.length) throw new Error(why.join(" "));
    setText((typed) => (typed === text ? "" : typed));
  }
  /** @param {string[]} names */
  function reply(names) {
    setTo(() => names.join(", "));
    document.querySelector("textarea")?.focus();
  }
  /** @param {Message} message */
  const received = (message) =>
    html`<${Received} key=${message.id} message=${message} reply=${reply} />`;

  const form = html`
    <${Form} submit=${write} action="Send">
      <${Field} label="To" name="to" hint="One name or several, with commas between." value=${to}
        onInput=${withValue((typed) => setTo(() => typed))} autocapitalize="none" required />
      <${Field} as="textarea" label="Message" name="text" rows=${5} maxlength=${1000} required
        value=${text} onInput=${withValue((typed) => setText(() => typed))} />
    <//>`;
  return html`
    <div class="page">
      <h1>Messages</h1>
      <div class="columns">
        <section class="card stack">
          <${Segments} label="Box" choices=${BOXES} value=${box} set=${setBox} />
          ${
            account?.inbox_full &&
            html`
            <p class="refusal">Your inbox is full, so nobody can write to you. Delete some messages.</p>`
          }
          <${Listing} list=${list} empty=${box === INBOX ? "Your inbox is empty." : "You have sent nothing lately."}>
            ${(/** @type {Message[]} */ all) => html`<ol>${all.map(box === INBOX ? received : sent)}</ol>`}
          <//>
        </section>
        <section class="card stack">
          <h2>Write</h2>
          ${account?.guest ? html`<${GuestNote} to="send messages" />` : form}
        </section>
      </div>
    </div>`;
}
