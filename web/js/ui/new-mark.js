import { html, useEffect, useRef, useState } from "/vendor/preact.js";

const LOOK = 1500; // on screen for so long, a thing has been seen

/** It stays until the reader leaves, though by then its thing counts as read.
 * @param {{unread: boolean, seen: () => unknown}} props */
export function NewMark({ unread, seen }) {
  const [fresh] = useState(unread);
  const mark = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (!mark.current) return undefined;
    let timer = 0;
    const eye = new IntersectionObserver(([{ isIntersecting }]) => {
      clearTimeout(timer);
      if (isIntersecting) timer = setTimeout(seen, LOOK);
    });
    eye.observe(mark.current);
    return () => {
      clearTimeout(timer);
      eye.disconnect();
    };
  }, []);
  return fresh && html`<span class="tag lit" ref=${mark}>New</span>`;
}
