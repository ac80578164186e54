// The bar at the top of every screen.

import { h } from "./dom.js";

export function masthead(title, ...tools) {
  return h(
    "header.masthead",
    h(
      "a.brand",
      { href: "/", "aria-label": "Treering" },
      h("img", { src: "/static/logo.svg", alt: "" }),
      h("span", "Treering"),
    ),
    title && h("h1", title),
    h("nav", tools),
  );
}
