import { html, useState } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { download } from "../lib/download.js";
import { Field, Form } from "../ui/form.js";
import { fullLink } from "./codes.js";

/** @typedef {Schemas["ImportedRow"]} Row */

/** A name starts with a letter or a digit and has no comma, so no cell needs quoting.
 * @param {Row[]} rows */
function saveCodes(rows) {
  const lines = rows.flatMap(({ name, code }) =>
    name && code ? `${name},${code},${fullLink("code", name, code)}\r\n` : [],
  );
  download("claim-codes.csv", "text/csv", `\ufeffName,Code,Link\r\n${lines.join("")}`);
}

/** @param {Row} row */
const line = ({ row, given, status, name, rating, code, detail }) => html`
  <li key=${row} class="post">
    ${name ? `${name}, ${rating}` : `Row ${row}: ${given}`} ${code && html`<code>${code}</code>`}
    ${status === "unclaimed" && html`<small>Imported before, and not claimed yet.</small>`}
    ${detail && html`<p class="refusal">${detail}</p>`}
  </li>`;

/** A name is taken for good, so a file is checked first. @param {{imported: () => void}} props */
export function Roster({ imported }) {
  const [result, setResult] = useState(
    /** @type {Schemas["Import"] & {real: boolean} | null} */ (null),
  );
  const usable = result?.rows.filter(({ name }) => name).length ?? 0;
  const real = Boolean(result && !result.real && usable);
  /** @param {Fields} fields */
  async function submit({ file }) {
    setResult({ ...(await send("POST", `/admin/imports?check=${!real}`, file)), real });
    if (real) imported();
  }
  const save =
    result?.real &&
    html`<button type="button" class="primary" onClick=${() => saveCodes(result.rows)}>Download the codes</button>`;
  const tally = `${usable} of ${result?.rows.length} rows ${result?.real ? "are" : "can be"} imported.`;
  return html`
    <${Form} submit=${submit} action=${real ? "Import" : "Check the file"} layout="card stack" tone="" beside=${save}>
      <h2>Import a club</h2>
      <${Field} label="CSV file" name="file" type="file" required onChange=${() => setResult(null)}
        hint="A column headed Name, and one headed Rating. Each member claims their account by a code." />
      ${
        result &&
        html`
        <p role="status">${tally} ${result.columns.length > 0 && `Read from: ${result.columns.join(", ")}.`}</p>
        ${result.warnings.map((warning) => html`<p class="motd">Note: ${warning}.</p>`)}
        <ol>${result.rows.map(line)}</ol>`
      }
    <//>`;
}
