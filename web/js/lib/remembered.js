import { load, save } from "./saved.js";
import { createStore, useStore } from "./store.js";

/** @type {Map<string, ReturnType<typeof createStore<any>>>} */
const stores = new Map();

/**
 * State that outlasts its component, and a reload. It can be changed after the component is gone.
 * @template T
 * @param {string} key
 * @param {T} blank the value at first, which is not saved
 * @returns {[T, (change: (old: T) => T) => void]}
 */
export function useRemembered(key, blank) {
  const store = stores.get(key) ?? createStore(load(key) ?? blank);
  stores.set(key, store);
  /** @param {(old: T) => T} change */
  function set(change) {
    store.set(change(store.get()));
    save(key, store.get() === blank ? null : store.get());
  }
  return [useStore(store), set];
}
