import { getOnce } from "../api/client.js";
import { useLoad } from "../lib/loading.js";

/** Every option of a game, as the server declares it. */
export const useCatalogue = () =>
  useLoad(() => /** @type {Promise<Catalogue>} */ (getOnce("/options")), []);
