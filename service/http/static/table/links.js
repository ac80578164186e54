// A link to hand to someone else. It is built from a path, never from the address bar.

import { button, field } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

export function linkField(label, path) {
  const link = location.origin + path;
  const copy = async ({ currentTarget }) => {
    currentTarget.parentElement.querySelector("input").select();
    // There is no clipboard API over plain HTTP, except on localhost.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    currentTarget.toggleAttribute("data-done", copied || document.execCommand("copy"));
  };
  const input = h("input", { readonly: true, value: link, onfocus: ({ target }) => target.select() });
  return h("div.row", field(label, input), button(say("Copy", "Copier"), copy));
}
