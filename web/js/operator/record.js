import { html } from "/vendor/preact.js";
import { useList } from "../lib/loading.js";
import { Listing } from "../ui/loaded.js";
import { Moment } from "../ui/time.js";

/** @param {Schemas["AuditRecord"]} record */
const row = ({ at, by, task, details }) => html`
  <li class="post">
    <div class="row byline"><strong>${task}</strong><span>${by}</span><${Moment} at=${at} /></div>
    <p>${Object.entries(details)
      .flatMap(([name, value]) => (value === null ? [] : `${name}: ${value}`))
      .join(", ")}</p>
  </li>`;

export const AuditRecord = () => html`
  <section class="card stack">
    <h2>Audit record</h2>
    <${Listing} list=${useList("/admin/audit")} empty="Nothing has been done yet.">
      ${(/** @type {Schemas["AuditRecord"][]} */ all) => html`<ol>${all.map(row)}</ol>`}
    <//>
  </section>`;
