import { html, useState } from "/vendor/preact.js";
import { asPlayer, getPublic } from "../api/client.js";
import { apiAddress } from "../api/http.js";
import { useLoad } from "../lib/loading.js";
import { Field, Form, withValue } from "../ui/form.js";
import { Pending } from "../ui/loaded.js";

/**
 * @typedef {{name: string, in: string, required?: boolean, description?: string}} Parameter
 * @typedef {{summary?: string, description?: string, parameters?: Parameter[], requestBody?: any}} Operation
 */

/** The least that a schema takes: its required fields, with blank values.
 * @param {any} schema @param {Record<string, any>} schemas @returns {unknown} */
function skeleton(schema, schemas) {
  if (schema.$ref) return skeleton(schemas[schema.$ref.split("/").at(-1)], schemas);
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (alternatives) return skeleton(alternatives[0], schemas);
  if (schema.enum) return schema.enum[0];
  /** @type {string[]} */
  const required = schema.required ?? [];
  const object = required.map((name) => [name, skeleton(schema.properties[name], schemas)]);
  /** @type {Record<string, unknown>} */
  const blanks = { integer: schema.minimum ?? 1, boolean: false, array: [], string: "" };
  return blanks[schema.type] ?? Object.fromEntries(object);
}

/** @param {{method: string, path: string, operation: Operation, schemas: Record<string, any>}} props */
function Trial({
  method,
  path,
  operation: { description, parameters = [], requestBody },
  schemas,
}) {
  const [answer, setAnswer] = useState("");
  const schema = requestBody?.content["application/json"]?.schema;
  /** @param {Fields} fields */
  async function submit(fields) {
    /** @param {string} place */
    const given = (place) =>
      parameters
        .filter((each) => each.in === place && fields[each.name])
        .map(({ name }) => [name, fields[name]]);
    const query = `${new URLSearchParams(given("query"))}`;
    const filled = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(fields[name]));
    const { status, headers, data } = await asPlayer(method, filled + (query && `?${query}`), {
      headers: Object.fromEntries(given("header")),
      body: schema ? JSON.parse(fields.$body) : fields.$body,
    });
    const etag = headers.has("etag") ? `\nETag: ${headers.get("etag")}` : "";
    setAnswer(
      `${status}${etag}\n\n${typeof data === "string" ? data : JSON.stringify(data, null, 2)}`,
    );
  }
  return html`
    <${Form} submit=${submit} action="Send request">
      ${description && html`<p class="muted">${description}</p>`}
      ${parameters.map(
        (each) => html`
          <${Field} label="${each.name} (${each.in})" name=${each.name} hint=${each.description}
            required=${each.required} />`,
      )}
      ${
        schema &&
        html`
        <${Field} as="textarea" label="Body" name="$body" rows=${5} spellcheck=${false}
          defaultValue=${JSON.stringify(skeleton(schema, schemas), null, 2)} />`
      }
      ${requestBody && !schema && html`<${Field} label="File" name="$body" type="file" required />`}
    <//>
    <div role="status">${answer && html`<pre tabindex="0">${answer}</pre>`}</div>`;
}

/** @param {Parameters<typeof Trial>[0]} props */
function Endpoint(props) {
  const [opened, setOpened] = useState(false);
  return html`
    <details class="endpoint" onToggle=${() => setOpened(true)}>
      <summary>
        <code><b>${props.method}</b> ${props.path}</code><small>${props.operation.summary}</small>
      </summary>
      ${opened && html`<${Trial} ...${props} />`}
    </details>`;
}

export default function Api() {
  const [filter, setFilter] = useState("");
  const { data: address } = useLoad(apiAddress, []);
  const described = useLoad(() => getPublic("/openapi.json"), []);
  const { paths = {}, components } = described.data ?? {};
  const endpoints = Object.entries(paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([verb, operation]) => ({
        method: verb.toUpperCase(),
        path,
        operation,
      })),
    )
    .sort((a, b) => Number(a.path.startsWith("/admin")) - Number(b.path.startsWith("/admin")))
    .filter(({ path, operation }) => `${path} ${operation.summary}`.toLowerCase().includes(filter));
  return html`
    <div class="page narrow">
      <header class="stack tight">
        <h1>The API</h1>
        <p class="muted">This client uses nothing else. Requests are real, and carry your token.</p>
        <a href="${address}/openapi.json">The OpenAPI document</a>
      </header>
      <${Field} label="Find a route" type="search"
        onInput=${withValue((text) => setFilter(text.toLowerCase()))} />
      <div class="card">
        ${!described.data && html`<${Pending} ...${described} />`}
        ${endpoints.map(
          (each) =>
            html`<${Endpoint} key=${each.method + each.path} ...${each} schemas=${components.schemas} />`,
        )}
      </div>
    </div>`;
}
