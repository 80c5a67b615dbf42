import { useLayoutEffect, useRef, useState } from "/vendor/preact.js";

/** Whether a panel would cover the map, as styles/panels.css has it. */
export const panelsCover = () => matchMedia("(max-width: 899px)").matches;

/** @returns {string} */
const remembered = () => history.state?.panel ?? "";

/**
 * The open panel's name. One that covers the map has an entry in the history, so Back closes it.
 * @returns {[string, (name: string) => void]}
 */
export function useOpenPanel() {
  const [open, setOpen] = useState(remembered);
  const state = useRef({ wanted: open, leaving: false }).current;

  function record() {
    // Going back takes a moment, and would undo an entry made in the meantime.
    if (state.leaving) return;
    const panel = state.wanted;
    if (!remembered()) {
      if (panel && panelsCover()) history.pushState({ panel }, "");
    } else if (panel) history.replaceState({ panel }, "");
    else {
      state.leaving = true;
      history.back();
    }
  }
  /** @param {string} name */
  function show(name) {
    state.wanted = name;
    setOpen(name);
    record();
  }
  useLayoutEffect(() => {
    function travelled() {
      const name = state.leaving ? state.wanted : remembered();
      state.leaving = false;
      show(name);
    }
    addEventListener("popstate", travelled);
    return () => removeEventListener("popstate", travelled);
  }, []);
  return [open, show];
}
