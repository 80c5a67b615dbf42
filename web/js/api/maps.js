import { at, getOnce } from "./client.js";

/** @param {string} id @returns {Promise<MapDocument>} */
export const mapDocument = (id) => getOnce(at`/maps/${id}`);

/** @param {string} id of a built-in map @returns {Promise<MapDrawing>} */
export const mapDrawing = (id) => getOnce(at`/maps/${id}/drawing`);

/** The built-in maps head the list. @param {string} id */
export async function isBuiltIn(id) {
  /** @type {{items: MapSummary[]}} */
  const { items } = await getOnce("/maps?limit=12");
  return items.some((map) => map.builtin && map.id === id);
}
