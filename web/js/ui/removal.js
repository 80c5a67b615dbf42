import { html, useEffect, useRef, useState } from "/vendor/preact.js";
import { complain } from "./notices.js";

const GRACE = 6000;
const DOUBLE_TAP = 600;

/**
 * A button that removes its row, after a time in which that can be undone. The row keeps its place,
 * so a second tap cannot hit the next one.
 * @param {{label: string, done: string, remove: () => Promise<unknown>}} props
 */
export function Removal({ label, done, remove }) {
  const [stage, setStage] = useState(/** @type {"kept" | "going" | "gone"} */ ("kept"));
  const state = useRef({ due: false, asked: 0 }).current;
  function carryOut() {
    if (!state.due) return;
    state.due = false;
    setStage("gone");
    remove().catch((error) => {
      if (error.status === 404) return;
      setStage("kept");
      complain(error);
    });
  }
  useEffect(() => {
    if (stage !== "going") return undefined;
    const timer = setTimeout(carryOut, GRACE);
    document.addEventListener("visibilitychange", carryOut);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", carryOut);
      carryOut();
    };
  }, [stage]);
  /** @param {MouseEvent} event */
  function toggle({ timeStamp }) {
    if (stage === "gone" || timeStamp - state.asked < DOUBLE_TAP) return;
    Object.assign(state, { due: stage === "kept", asked: timeStamp });
    setStage(state.due ? "going" : "kept");
  }
  return html`
    <button class="link removal ${stage}" aria-live="polite" onClick=${toggle}>
      ${{ kept: label, going: "Undo", gone: done }[stage]}
    </button>`;
}
