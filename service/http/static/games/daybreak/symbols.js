// The symbols for counts and tags, and a card's effects written with them.

import { h } from "../../kit/dom.js";
import { say, wordsOf } from "../../kit/words.js";
import { strength } from "./actions.js";
import { COUNTS, signed } from "./names.js";

/** The tags that art.svg has a picture for, with their hues. Any other shows its first letters. */
const TAG_HUES = new Map(
  Object.entries({
    solar: 70,
    wind: 205,
    nuclear: 320,
    grid: 275,
    electric: 105,
    land: 145,
    sea: 245,
    capture: 180,
    innovation: 300,
    finance: 50,
    regulation: 25,
    society: 355,
  }),
);

export function art(name, props) {
  return h("use", { href: `/static/games/daybreak/art.svg#${name}`, ...props });
}

function glyph(name) {
  return h("svg", { viewBox: "0 0 24 24" }, art(name));
}

/** The square symbol of a count or a track. */
export function symbol(what, label = COUNTS[what]) {
  return h(`span.symbol.of-${what}`, { role: "img", "aria-label": label, title: label }, glyph(what));
}

/** A number with its symbol. */
export function amount(number, what) {
  return h("span.amount", { key: what }, h("b", number), symbol(what));
}

export function hueOf(tag) {
  return TAG_HUES.get(tag) ?? [...tag].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);
}

/** The round symbol of a tag. */
export function tagSymbol(state, tag) {
  const name = wordsOf(state.tags[tag]);
  const props = { role: "img", "aria-label": name, title: name, style: { "--hue": hueOf(tag) } };
  return h("span.symbol.tag", props, TAG_HUES.has(tag) ? glyph(tag) : [...name].slice(0, 2).join(""));
}

/** Given the `tags` of a stack, an effect that grows with them shows what it comes to there. */
export function formula(state, effect, tags) {
  const { type, what, amount: each = 1, per, every = 1, who = "self" } = effect;
  const number = tags ? strength(effect, tags) : each;
  const deed = {
    add: () => amount(signed(number), what),
    remove: () => amount(`−${number}`, what),
    replace: () => [amount(number, what), "→", symbol(effect.with)],
    draw: () => amount(signed(number), "cards"),
    discard: () => amount(`−${number}`, "cards"),
    give: () => [amount(number, "cards"), "→"],
    recover: () => ["↩", amount(number, "cards")],
    reveal: () => amount(number, "reveal"),
  }[type]();
  const whom = { other: say("ally", "allié"), all: say("all", "tous") }[who];
  return h(
    "span.formula",
    deed,
    per && !tags && ["/", every > 1 && every, tagSymbol(state, per)],
    whom && h("i", whom),
  );
}

/** What a global project or a challenge does. */
export function influence(state, { once = [], each_round: eachRound = [], tags = [], draw, growth }) {
  const line = (when, ...content) => h("span.formula", content, h("i", when));
  const everyRound = say("a round", "par manche");
  return [
    once.map((effect) => line(say("once", "une fois"), formula(state, effect))),
    eachRound.map((effect) => line(everyRound, formula(state, effect))),
    tags.length > 0 &&
      line(
        say("each stack", "par pile"),
        h("b", "+"),
        tags.map((tag) => tagSymbol(state, tag)),
      ),
    Boolean(draw) && line(everyRound, amount(signed(draw), "cards")),
    Boolean(growth) && line(everyRound, amount(signed(growth), "demand")),
  ];
}
