// Copies the client's libraries and font from node_modules into web/vendor, with their licences.
// With --check it writes nothing, and fails if what is committed differs.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import subsetFont from "subset-font";

const bundle = (contents) =>
  buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
    write: false,
  }).outputFiles[0].contents;

const installed = (path) => readFileSync(`node_modules/${path}`);

const licence = (name) => {
  const { version } = JSON.parse(installed(`${name}/package.json`));
  return `${name} ${version}\n\n${installed(`${name}/LICENSE`)}`;
};

const cinzel = installed("@fontsource/cinzel/files/cinzel-latin-700-normal.woff2");
const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

const files = {
  "preact.js": bundle(`
    export { html, render } from "htm/preact";
    export {
      useEffect, useErrorBoundary, useId, useLayoutEffect, useMemo, useRef, useState,
    } from "preact/hooks";`),
  "hashes.js": bundle(`
    export { sha256 } from "@noble/hashes/sha2.js";
    export { shake256 } from "@noble/hashes/sha3.js";
    export { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";`),
  "cinzel.woff2": cinzel,
  "cinzel-ascii.woff2": await subsetFont(cinzel, ASCII, { targetFormat: "woff2" }),
  "LICENSES.txt": Buffer.from(
    ["preact", "htm", "@noble/hashes", "@fontsource/cinzel"].map(licence).join("\n\n----\n\n"),
  ),
};

for (const [name, content] of Object.entries(files)) {
  const path = `web/vendor/${name}`;
  if (!process.argv.includes("--check")) {
    writeFileSync(path, content);
  } else if (!existsSync(path) || !readFileSync(path).equals(content)) {
    console.error(`${path} differs from package-lock.json's version. Run: npm run vendor`);
    process.exitCode = 1;
  }
}
