// The contents of a pack by id: what each part is called, and how it is drawn.

import { h } from "../../kit/dom.js";
import { say, wordsOf } from "../../kit/words.js";
import { Land } from "./land.js";

const STAGES_DRAWN = 4;

/** One of the drawings in art.svg. */
export function art(name, props) {
  return h("use", { href: `/static/games/mariposas/art.svg#${name}`, ...props });
}

/** A drawing set in a line of text. Without a label it is only an ornament. */
export function emblem(drawing, label) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return h("svg.emblem", { viewBox: "-21 -21 42 42", ...meaning }, label && h("title", label), drawing);
}

/** A butterfly in its seat's colour, with the number of its generation. */
export function monarch(seat, { generation, doubled }) {
  return h(
    `g.monarch.seat-${seat}`,
    doubled && art("monarch", { transform: "translate(5 -7) rotate(18)" }),
    art("monarch"),
    h("rect", { x: doubled ? -18 : -8.5, y: 5, width: doubled ? 36 : 17, height: 17, rx: 8.5 }),
    h("text", { y: 18.5 }, doubled ? `${generation}×2` : generation),
  );
}

export function generationOf({ generation, doubled }) {
  const name = say(`generation ${generation}`, `génération ${generation}`);
  return doubled ? `${name}, ${say("doubled", "doublé")}` : name;
}

export class Box {
  constructor(pack) {
    const byId = (parts) => new Map(parts.map((part) => [part.id, part]));
    this.pack = pack;
    this.land = new Land(pack);
    this.flowers = byId(pack.flowers);
    this.cards = byId([...pack.action_cards, ...pack.bonus_cards]);
    this.abilities = byId(pack.abilities);
    this.stages = byId(
      pack.life_cycles.flatMap(({ cards, colour }) =>
        cards.map((card, index) => ({
          ...card,
          colour,
          shape: Math.floor((index * STAGES_DRAWN) / cards.length),
        })),
      ),
    );
  }

  /** Each kind has a shape as well as a colour. */
  flower(id, props) {
    const flower = this.flowers.get(id);
    return art(`flower-${this.pack.flowers.indexOf(flower)}`, { color: flower.colour, ...props });
  }

  flowerName(id) {
    return wordsOf(this.flowers.get(id).name);
  }

  /** A life cycle card, a bonus card or any flower, as a waystation shows it. */
  token(id) {
    const stage = this.stages.get(id);
    if (stage) return art(`stage-${stage.shape}`, { color: stage.colour });
    const card = this.cards.get(id);
    if (!card) return art("any-flower");
    const gift = card.type === "boost" ? `+${card.spaces}` : card.flights.join("·");
    return [art("wind", { transform: "translate(0 -8) scale(.65)" }), h("text.gift", { y: 14 }, gift)];
  }

  nameOf(id) {
    const card = this.stages.get(id) ?? this.cards.get(id);
    return card ? wordsOf(card.name) : say("any flower", "une fleur au choix");
  }

  placeName(space) {
    const { home, city } = this.land.spaces.get(space);
    const name = home ? this.pack.home : city?.name;
    return name ? `${wordsOf(name)} (${space})` : space;
  }
}
