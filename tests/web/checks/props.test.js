import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { typeErrors } from "../../../tools/web/typecheck.js";

const UI = fileURLToPath(new URL("../../../web/js/ui", import.meta.url));
const HEAD = `import { html } from "/vendor/preact.js";
import { Emblem } from "${UI}/emblem.js";
import { Check, Field } from "${UI}/form.js";
import { lazy } from "${UI}/lazy.js";
const Later = lazy(async () => ({ default: Emblem }));
const Bare = () => null;`.split("\n");

// In these templates, #{ stands for a dollar and a brace.
const SOUND = [
  '<p class="a #{1}"><#{Emblem} key="a" seat=#{1} /></p>',
  '<#{Check} label="Seat #{1}" checked ...#{{ hint: "" }} set=#{(on) => on.valueOf()} />',
  '<#{Field} label="Name" required>text<//><#{Later} seat=#{1} /><#{Bare} />',
];
const PLANTED = {
  '<#{Emblem} seat="1" />': /'string' is not assignable to type 'number'/,
  "<#{Emblem} />": /'seat' is missing/,
  '<#{Field} label="Name" hnit="x" />': /"hnit"' does not exist/,
  "<#{Emblem} ...#{{ seat: true }} />": /'boolean' is not assignable to type 'number'/,
  "<#{Emblem} seat=#{1}>text<//>": /'children' does not exist/,
  "<ul>#{[1].map((n) => html`<li><#{Emblem} saet=#{n} /></li>`)}</ul>": /"saet"' does not exist/,
  '<#{Later} seat="1" />': /'string' is not assignable to type 'number'/,
  "<#{Bare} seat=#{1} />": /not assignable to type 'never'/,
  '<p class="a #{missing}" />': /Cannot find name 'missing'/,
};

test("each planted fault is reported on its own line, and nothing else is", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "hegemon-props-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const uses = [...SOUND, ...Object.keys(PLANTED)].map(
    (use) => `html\`${use.replaceAll("#{", "${")}\`;`,
  );
  const file = join(folder, "planted.js");
  writeFileSync(file, [...HEAD, ...uses].join("\n"));

  const errors = typeErrors([file]);
  assert.equal(errors.length, Object.keys(PLANTED).length, errors.join("\n"));
  Object.values(PLANTED).forEach((message, index) => {
    assert.ok(
      errors[index].includes(`planted.js:${HEAD.length + SOUND.length + index + 1}:`),
      errors[index],
    );
    assert.match(errors[index], message);
  });
});
