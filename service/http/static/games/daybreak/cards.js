// A pack's cards by id, and the face of a local project.

import { h } from "../../kit/dom.js";
import { wordsOf } from "../../kit/words.js";
import { phrase } from "./names.js";
import { formula, hueOf, tagSymbol } from "./symbols.js";

export class Cards {
  #printed;

  constructor(pack) {
    const starting = [pack.solo, ...Object.values(pack.powers)].flatMap(({ projects }) => projects);
    const all = [starting, pack.local_projects, pack.global_projects, pack.crises, pack.challenges].flat();
    this.#printed = new Map(all.map((card) => [card.id, card]));
  }

  /** A card's data in the pack. Its further copies have a number after their id. */
  get(id) {
    return this.#printed.get(id.split(":")[0]);
  }

  name(id) {
    return wordsOf(this.get(id).name);
  }

  /** The server words only the cards whose faces show, so a covered one has no text. */
  text(state, id) {
    return Object.hasOwn(state.cards, id) ? wordsOf(state.cards[id].text) : "";
  }

  /** All that a card says, for a screen reader. */
  label(state, id) {
    const tags = (this.get(id).tags ?? []).map((tag) => wordsOf(state.tags[tag]));
    return phrase(this.name(id), tags, this.text(state, id));
  }

  /** A local project. `tags` are those of its stack, if it is on top of one. */
  face(state, id, props, { tags, footer } = {}) {
    const { tags: own, action } = this.get(id);
    const text = this.text(state, id);
    const style = { "--hue": own.length > 0 ? hueOf(own[0]) : null, "--letters": text.length };
    return h(
      "div.project",
      { style, "data-card": id, ...props },
      h(
        "header",
        h("b", this.name(id)),
        h(
          "span.tags",
          own.map((tag) => tagSymbol(state, tag)),
        ),
      ),
      h(
        "div.effects",
        action.effects.map((effect) => formula(state, effect, tags)),
      ),
      h("p", text),
      footer,
    );
  }
}
