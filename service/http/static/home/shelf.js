// The games on offer, each as a box.

import { get } from "../client/api.js";
import { moduleOf } from "../games/index.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

/** Every kind of game, with its `module`. */
export async function loadShelf() {
  const { kinds } = await get("/v1/kinds");
  return Promise.all(kinds.map(async (kind) => ({ ...kind, module: await moduleOf(kind.kind) })));
}

export function shelfView(shelf, choose) {
  return h(
    "div.shelf",
    shelf.map((kind) => box(kind, choose)),
  );
}

function box(kind, choose) {
  const { min, max } = kind.seats;
  const players = min === max ? min : `${min}–${max}`;
  return h(
    "button.box",
    { type: "button", onclick: () => choose(kind) },
    h("img", { src: `${kind.module.folder}/cover.svg`, alt: "" }),
    h("strong", kind.title),
    h("span", kind.module.tagline),
    h("small", players, say(" players", " joueurs"), kind.cooperative && say(" · together", " · ensemble")),
  );
}
