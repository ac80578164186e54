// The cards' names, faces and back.

import { h } from "../../kit/dom.js";
import { say } from "../../kit/words.js";

export const SEASONS = {
  spring: say("Spring", "Printemps"),
  summer: say("Summer", "Été"),
  autumn: say("Autumn", "Automne"),
  winter: say("Winter", "Hiver"),
};

const SPECIALS = {
  sleep: { name: say("Sleep", "Sommeil") },
  whirlwind: { name: say("Whirlwind", "Tourbillon") },
  shower: { name: say("Shower", "Averse"), index: "+2" },
  rainbow: { name: say("Rainbow", "Arc-en-ciel") },
  storm: { name: say("Storm", "Tempête"), index: "+4" },
};

export function isWild(card) {
  return !card.includes("-");
}

function partsOf(card) {
  const [season, symbol] = isWild(card) ? [null, card] : card.split("-");
  return { season, symbol, ...(SPECIALS[symbol] ?? { index: symbol }) };
}

export function cardName(card) {
  const { season, name, index } = partsOf(card);
  return [SEASONS[season], name, index].filter(Boolean).join(" ");
}

/** One of the drawings in art.svg, which are 100 wide around their origin. */
export function art(name, x = 0, y = 0, size = 100, props = {}) {
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  return h("use", { href: `/static/games/solstice/art.svg#${name}`, transform, ...props });
}

export function emblem(name) {
  return h("svg.emblem", { viewBox: "-50 -50 100 100", "aria-hidden": true }, art(name));
}

function card(classes, ...drawing) {
  return h(
    `svg.card.${classes}`,
    { viewBox: "0 0 100 150", "aria-hidden": true },
    h("rect.edge", { width: 100, height: 150, rx: 10 }),
    h("rect.ground", { x: 4, y: 4, width: 92, height: 142, rx: 7 }),
    drawing,
  );
}

/** The corner tells the whole card, since a hand shows no more of it. */
export function face(id) {
  const { season, symbol, name, index } = partsOf(id);
  return card(
    season ?? "wild",
    art("hills", 50, 146),
    name
      ? [art(symbol, 54, 82, 62), h("text.name", { x: 50, y: 137 }, name)]
      : [art(season, 56, 76, 70, { class: { watermark: true } }), h("text.number", { x: 56, y: 97 }, index)],
    index ? h("text.index", { x: 9, y: 27 }, index) : art(symbol, 19, 19, 22),
    season && art(season, 18, 42, 19),
    !name && art(season, 80, 130, 18),
  );
}

export function back() {
  return card("back", art("back", 50, 75));
}
