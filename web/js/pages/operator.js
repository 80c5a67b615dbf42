import { html } from "/vendor/preact.js";
import { me } from "../api/me.js";
import { go } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { Boards } from "../operator/boards.js";
import { Members } from "../operator/members.js";
import { Moderation } from "../operator/moderation.js";
import { AuditRecord } from "../operator/record.js";
import { Segments } from "../ui/form.js";
import { Pending } from "../ui/loaded.js";

/** @type {[string, string, () => Children][]} */
const DESKS = [
  ["", "Moderation", Moderation],
  ["members", "Members", Members],
  ["boards", "Boards", Boards],
  ["record", "Record", AuditRecord],
];
/** @type {Choices<string>} */
const TABS = DESKS.map(([part, label]) => [part, label]);

/** @param {{parts: string[]}} props */
export default function Operator({ parts }) {
  const account = useStore(me);
  const [shown, , Desk] = DESKS.find(([part]) => part === parts[0]) ?? DESKS[0];
  if (!account) return html`<${Pending} />`;
  const desk = html`
    <${Segments} label="Desk" choices=${TABS} value=${shown} set=${(part) => go("operator", part)} />
    <${Desk} />`;
  return html`
    <div class="page">
      <h1>Operator</h1>
      ${account.operator ? desk : html`<p class="empty">This page is for the site's operators.</p>`}
    </div>`;
}
