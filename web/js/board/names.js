import { html } from "/vendor/preact.js";
import { showPlaces } from "./marks.js";

/** @typedef {Pick<import("./atlas.js").Atlas, "places" | "regions">} Atlas */

/** @type {WeakMap<Atlas, {pattern: RegExp, ids: Map<string, string[]>}>} */
const gazetteers = new WeakMap();

/** @param {Atlas} atlas */
function gazetteerOf(atlas) {
  /** @type {Map<string, string[]>} */
  const ids = new Map();
  for (const { name, places } of atlas.regions) {
    ids.set(
      name,
      places.map(({ id }) => id),
    );
  }
  for (const [name, same] of groupedByName(atlas.places)) ids.set(name, same);
  // The longest first, so that "East Africa" is not taken for "Africa".
  const names = [...ids.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  // A map can call a territory "3", which is not the 3 of "3 armies", "+3" or "lost 3".
  const before =
    "(?<![\\p{L}\\p{N}])(?!(?<=[-+−]|lost |destroyed |Round )\\d|\\d+ (?:arm|for|terr))";
  return { ids, pattern: new RegExp(`${before}(${names.join("|")})(?![\\p{L}\\p{N}])`, "u") };
}

/** @param {Atlas["places"]} places */
function groupedByName(places) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const { name, id } of places) groups.set(name, [...(groups.get(name) ?? []), id]);
  return groups;
}

/**
 * A text in pieces. Those that name a territory or a continent have its territories' ids.
 * @param {Atlas} atlas
 * @param {string} text
 */
export function namesIn(atlas, text) {
  const gazetteer = gazetteers.get(atlas) ?? gazetteerOf(atlas);
  gazetteers.set(atlas, gazetteer);
  return text
    .split(gazetteer.pattern)
    .map((piece, index) => ({ piece, ids: index % 2 ? gazetteer.ids.get(piece) : undefined }));
}

/** A sentence in which a tap on a territory's or a continent's name shows it on the map.
 * @param {{atlas: Atlas, text: string}} props */
export const Named = ({ atlas, text }) =>
  namesIn(atlas, text).map(({ piece, ids }) =>
    ids
      ? html`<button type="button" class="place-name" onClick=${() => showPlaces(...ids)}>${piece}</button>`
      : piece,
  );
