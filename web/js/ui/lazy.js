import { html, useEffect, useState } from "/vendor/preact.js";
import { onWake } from "../lib/timing.js";
import { Pending } from "./loaded.js";

const OFFLINE = "You are offline. This will appear when the connection is back.";
const FAILED = "This could not be loaded.";

/** A browser remembers a failed import for as long as the page lives, so it takes a new page. But
 * a reload with no server would leave the player with no page at all. */
async function reloadIfServed() {
  const answer = await fetch("/", { cache: "no-store" }).catch(() => undefined);
  if (answer?.ok) location.reload();
}

/**
 * A module's default component, fetched when it is first shown, or earlier by `preload()`.
 * @template Props
 * @param {() => Promise<{default: (props: Props) => Children}>} from
 */
export function lazy(from) {
  /** @type {((props: Props) => Children) | undefined} */
  let Loaded;

  /** @returns {Promise<string>} what stands in the way, if anything */
  async function preload() {
    if (!navigator.onLine) return OFFLINE;
    try {
      Loaded = (await from()).default;
      return "";
    } catch {
      return FAILED;
    }
  }

  /** @param {Props} props */
  function Lazy(props) {
    const [{ obstacle }, setState] = useState({ obstacle: "" });
    const shown = Boolean(Loaded);
    const load = async () => setState({ obstacle: await preload() });
    useEffect(() => {
      if (shown) return undefined;
      load();
      return onWake(load);
    }, [shown]);
    if (Loaded) return html`<${Loaded} ...${props} />`;
    return html`<${Pending} error=${obstacle} reload=${obstacle === FAILED ? reloadIfServed : load} />`;
  }

  return Object.assign(Lazy, { preload });
}
