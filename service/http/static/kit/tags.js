// A game's tags, and whether it is rated.

import { h } from "./dom.js";
import { say } from "./words.js";

/** It takes a document, an entry of a list or a saved summary, and gives null if there is nothing to show. */
export function tagsOf({ rated, tags = [] }) {
  if (!rated && !tags.length) return null;
  const chips = tags.map((tag) => h("bdi", { title: tag }, tag));
  return h("small.tags", rated && h("b.rated", say("Rated", "Classée")), chips);
}
