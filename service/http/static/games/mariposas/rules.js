// What a game's pack and its draw make of the rules.

import { h } from "../../kit/dom.js";
import { count, join, say, wordsOf } from "../../kit/words.js";
import { Box } from "./box.js";
import { scoring } from "./goals.js";

export function rules({ game, pack }) {
  const turns = join(["spring", "summer", "autumn"].map((season) => String(pack[season].turns)));
  const [name, home, hand] = [wordsOf(pack.name), wordsOf(pack.home), count(pack.hand, "card", "carte")];
  const region = ({ name, colour }) => h("li", h("i", { style: { background: colour } }), wordsOf(name));
  return [
    say(
      `${name}: the seasons last ${turns} turns, you hold ${hand}, and home is ${home}.`,
      `${name} : les saisons durent ${turns} tours, et vous avez ${hand} en main. Lieu d’hivernage : ${home}.`,
    ),
    h("ul.region-key", h("li", say("Regions:", "Régions :")), pack.regions.map(region)),
    h("div.pack-figures", scoring(new Box(pack), game.state)),
  ];
}
