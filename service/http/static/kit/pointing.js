// Showing on a drawing what a line of the log speaks of.

import { h } from "./dom.js";

/**
 * An unseen mark for a drawing. On a narrow screen the log is far below the board, so a line that is tapped or
 * clicked brings the drawing into sight. A pointer that only passes, or a finger that scrolls, moves nothing.
 */
export function revealer(pointed) {
  if (!pointed || !document.activeElement.matches(".pointable:not(:focus-visible)")) return null;
  const onmount = (mark) => mark.closest("svg").parentElement.scrollIntoView({ block: "nearest" });
  return h("g", { key: pointed.seq, onmount });
}
