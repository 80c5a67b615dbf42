import { html, useState } from "/vendor/preact.js";
import { send } from "../api/client.js";
import { loadAtlas } from "../board/atlas.js";
import { Land } from "../board/land.js";
import { useList, useLoad } from "../lib/loading.js";
import { count, territories } from "../lib/words.js";
import { Field, Form, withValue } from "../ui/form.js";
import { Pending } from "../ui/loaded.js";

/** @param {{uploaded: (id: string) => void}} props */
function Upload({ uploaded }) {
  const [map, setMap] = useState(/** @type {{name: string, warnings: string[]} | null} */ (null));
  /** @param {Fields} fields */
  async function upload({ file, ...rest }) {
    setMap(null);
    const query = new URLSearchParams(Object.entries(rest).filter(([, value]) => value));
    const added = await send("POST", `/maps?${query}`, file);
    setMap(added);
    uploaded(added.id);
  }
  return html`
    <details>
      <summary>Upload a map of your own</summary>
      <${Form} submit=${upload} action="Upload" tone="" clears>
        <${Field} label="Map file" name="file" type="file" required
          hint="A Domination, Conquest or JSON map of up to 1 MB." />
        <${Field} label="Map name" name="name" maxlength=${80} hint="By default the file's own." />
        <${Field} label="Capitals" name="capitals" hint="Optional: territory ids, as in peru,siam." />
      <//>
      <div role="status" class="stack tight">
        ${
          map &&
          html`
          <p class="verdict">${map.name} is ready, with ${count(map.warnings.length, "warning")}.</p>
          <ul class="warnings">${map.warnings.map((warning) => html`<li>${warning}</li>`)}</ul>`
        }
      </div>
    </details>`;
}

/** @param {{map: string, set: (id: string) => void}} props */
export function MapChoice({ map, set }) {
  const maps = useList("/maps");
  const atlas = useLoad(() => loadAtlas(map), [map]);
  /** @param {MapSummary} each */
  const option = (each) => html`
    <option key=${each.id} value=${each.id} selected=${each.id === map}>
      ${each.name} (${territories(each.territories)}${each.builtin ? "" : ", uploaded"})
    </option>`;
  /** @param {string} id */
  function uploaded(id) {
    maps.reload();
    set(id);
  }
  return html`
    <section class="card stack">
      <${Field} as="select" label="Map" onChange=${withValue(set)}>${maps.data?.map(option)}<//>
      ${maps.more && html`<button class="link" onClick=${maps.more}>List more maps</button>`}
      <div class="preview">
        ${atlas.data ? html`<${Land} atlas=${atlas.data} />` : html`<${Pending} ...${atlas} />`}
      </div>
      <${Upload} uploaded=${uploaded} />
    </section>`;
}
