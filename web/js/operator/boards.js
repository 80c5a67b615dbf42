import { html } from "/vendor/preact.js";
import { at, send } from "../api/client.js";
import { newKey } from "../api/http.js";
import { useList } from "../lib/loading.js";
import { Field, Form } from "../ui/form.js";
import { Pending } from "../ui/loaded.js";
import { notify } from "../ui/notices.js";

/** @param {{board?: Schemas["ForumBoard"], saved: () => void}} props without one it makes one */
function BoardForm({ board, saved }) {
  /** @param {Fields} fields */
  async function submit({ name, about, seen }) {
    const id = board?.id ?? `${Date.now().toString(36)}-${newKey().slice(0, 4)}`; // in order of age
    await send("PUT", at`/admin/boards/${id}`, { name, about, hidden: seen === "operators" });
    notify("The board is saved.");
    saved();
  }
  return html`
    <${Form} submit=${submit} action=${board ? "Save" : "Add board"} layout="card stack" tone="" clears=${!board}>
      <h2>${board?.name ?? "A new board"}</h2>
      <${Field} label="Name" name="name" maxlength=${40} required defaultValue=${board?.name} />
      <${Field} label="What it is for" name="about" maxlength=${200} defaultValue=${board?.about} />
      <${Field} as="select" label="Seen by" name="seen">
        <option value="everyone">Everyone</option>
        <option value="operators" selected=${board?.hidden}>Operators only</option>
      <//>
    <//>`;
}

export function Boards() {
  const list = useList("/boards");
  if (!list.data) return html`<${Pending} ...${list} />`;
  return html`
    <div class="columns even">
      ${[...list.data, undefined].map((board) => html`<${BoardForm} key=${board?.id ?? ""} board=${board} saved=${list.reload} />`)}
    </div>`;
}
