import { createStore } from "./store.js";

function read() {
  const parts = location.hash.replace(/^#\/?/, "").split("/");
  try {
    return parts.map(decodeURIComponent);
  } catch {
    return parts;
  }
}

/** The parts of the address after `#/`. */
export const route = createStore(read());
addEventListener("hashchange", () => route.set(read()));

/** @param {string[]} parts */
export const link = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** @param {string[]} parts */
export function go(...parts) {
  location.hash = link(...parts);
  route.set(read());
}
