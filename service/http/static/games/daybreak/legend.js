// What each symbol stands for.

import { button } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { say, wordsOf } from "../../kit/words.js";
import { COUNTS } from "./names.js";
import { symbol, tagSymbol } from "./symbols.js";

const GROUPS = [
  [
    say(
      "Energy: each unit of demand left unmet puts a community in crisis",
      "Énergie : chaque unité de demande non couverte met une communauté en crise",
    ),
    ["demand", "clean_energy", "dirty_energy"],
  ],
  [
    say(
      "Emissions: each adds a cube every round, as dirty energy does",
      "Émissions : chacune ajoute un cube par manche, comme l’énergie polluante",
    ),
    ["transport", "industry", "agriculture", "buildings", "fuel_extraction", "waste", "any_emission"],
  ],
  [
    say("Each of these absorbs a cube every round", "Chacun absorbe un cube par manche"),
    ["trees", "oceans", "air_capture"],
  ],
  [
    say(
      "Resilience softens crises for good, and shelter for one round",
      "La résilience atténue les crises pour de bon, et les abris pour une manche",
    ),
    ["social", "ecological", "infrastructure", "any_resilience", "shelter"],
  ],
  [
    say("Dangers", "Dangers"),
    ["communities_in_crisis", "recent_emissions", "thermometer", "face_down_crises"],
  ],
  [say("Cards", "Cartes"), ["cards", "extra_uses", "reveal"]],
];

export function legend(state) {
  const group = (title, items) => [
    h("h4", title),
    h(
      "ul",
      items.map((item) => h("li", item)),
    ),
  ];
  return h(
    "div.legend",
    GROUPS.map(([title, counts]) =>
      group(
        title,
        counts.map((what) => [symbol(what), COUNTS[what]]),
      ),
    ),
    group(
      say(
        "Tags: an action counts those of its whole stack",
        "Symboles ronds : une action compte ceux de toute sa pile",
      ),
      Object.entries(state.tags).map(([tag, name]) => [tagSymbol(state, tag), wordsOf(name)]),
    ),
    h(
      "p",
      say(
        "On a card, “/” means “for each”, and an arrow turns one thing into another. “0/1” under a stack is how often it has been used this round, and its limit.",
        "Sur une carte, « / » veut dire « par », et une flèche change une chose en une autre. « 0/1 » sous une pile donne ses utilisations de la manche, et sa limite.",
      ),
    ),
  );
}

export function legendButton(state) {
  const title = say("What the symbols mean", "Légende des symboles");
  return button(title, () => openDialog(title, () => legend(state)), { class: { "open-legend": true } });
}
