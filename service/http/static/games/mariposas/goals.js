// The seasons with their goals, and what scores at the end.

import { h } from "../../kit/dom.js";
import { count, say, wordsOf } from "../../kit/words.js";
import { art, emblem } from "./box.js";

const SEASONS = {
  spring: say("Spring", "Printemps"),
  summer: say("Summer", "Été"),
  autumn: say("Autumn", "Automne"),
};

/** `shown` is the line whose spaces are on the map, and `show` changes it. */
export function seasons(box, { game }, shown, show) {
  const { season: now, round, rounds, goals } = game.state;
  const sheet = (season) => {
    const goal = goals.find((each) => each.season === season);
    const title = goal && wordsOf(box.pack[season].goals.find(({ id }) => id === goal.id).name);
    const when =
      season === now
        ? say(`turn ${round} of ${rounds}`, `tour ${round} sur ${rounds}`)
        : count(box.pack[season].turns, "turn", "tour");
    const heading = [emblem(art(season)), h("b", SEASONS[season]), h("small", when)];
    if (!goal) return h("div.season.face-down", { key: season }, h("p", heading));
    const line = ({ text, spaces }, index) => {
      if (!spaces) return h("li", h("p.line", wordsOf(text)));
      const pressed = shown?.season === season && shown.index === index;
      const onclick = () => show(pressed ? null : { season, index });
      const props = { type: "button", "aria-pressed": pressed, onclick };
      return h("li", h(`button.line.line-${index}`, props, wordsOf(text)));
    };
    return h(
      `details.season.${season}`,
      { key: season, open: season === now, class: { present: season === now } },
      h("summary", heading),
      h("h3", title),
      h("ul", goal.lines.map(line)),
    );
  };
  return h("section.seasons", { "aria-label": say("Goals", "Objectifs") }, Object.keys(SEASONS).map(sheet));
}

/** The figures that a printed board would carry in its margin. */
export function almanac(box, { game: { state } }) {
  return h(
    "details.almanac.season",
    h(
      "summary",
      emblem(art("milkweed", { transform: "scale(1.5)" })),
      h("b", say("Breeding and scoring", "Ponte et décompte")),
    ),
    scoring(box, state),
    h("p", say("Cards in the deck: ", "Cartes dans la pioche : "), state.deck),
  );
}

export function scoring(box, state) {
  const { pack } = box;
  const price = ({ alike, any }, index) =>
    h(
      "li",
      say(
        `Generation ${index + 1}: ${alike} alike, or any ${any}`,
        `Génération ${index + 1} : ${alike} identiques, ou ${any} au choix`,
      ),
    );
  const ability = ({ life_cycle: id, ability, text }) => {
    const { cards, name } = pack.life_cycles.find((cycle) => cycle.id === id);
    return h(
      "li",
      cards.map((card) => emblem(box.token(card.id), wordsOf(card.name))),
      h("p", h("b", wordsOf(name), " · ", wordsOf(box.abilities.get(ability).name), ". "), wordsOf(text)),
    );
  };
  return [
    h("h3", say("Flowers to breed beside milkweed", "Fleurs pour pondre près d’une asclépiade")),
    h("ul", pack.generations.map(price)),
    h("h3", say("Points for generation 4 at home", "Points de la génération 4 rentrée")),
    h(
      "ol.homecoming",
      pack.homecoming.map((points, index) => h("li", h("small", `${index + 1} → `), h("b", points))),
    ),
    pack.life_cycles.length > 0 &&
      h(
        "h3",
        say("Life cycles: ", "Cycles de vie : "),
        count(pack.life_cycle_points, "point", "point"),
        say(" a card", " par carte"),
      ),
    h("ul", state.abilities.map(ability)),
  ];
}
