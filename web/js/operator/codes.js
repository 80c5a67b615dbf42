import { html, useState } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { link } from "../lib/router.js";
import { Field, Form } from "../ui/form.js";

/** A link to pass on outside the site. @param {string[]} parts */
export const fullLink = (...parts) => `${location.origin}/${link(...parts)}`;

/** Issues codes, which are shown this once.
 * @param {{path: string, action: string, shown?: (code: string) => string, children?: Children}} props */
export function Codes({ path, action, shown = String, children }) {
  const [codes, setCodes] = useState(/** @type {string[]} */ ([]));
  /** @param {Fields} fields */
  async function submit({ count, days }) {
    const made = await send("POST", path, { count: Number(count), days: Number(days) });
    setCodes((earlier) => [...earlier, ...made.codes]);
  }
  return html`
    <${Form} submit=${submit} action=${action} layout="card stack" tone="">
      ${children}
      <${Field} label="How many" name="count" type="number" min="1" defaultValue="5" />
      <${Field} label="Good for days" name="days" type="number" min="1" defaultValue="30" />
      ${codes.length > 0 && html`<pre tabindex="0">${codes.map((code) => shown(code)).join("\n")}</pre>`}
    <//>`;
}
