// Any game, in the server's own words: the table as text, and a button for each move.

import { button } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { textOf } from "../../kit/moves.js";
import { say } from "../../kit/words.js";

export function inWords({ game, moves }, play) {
  return h(
    "div.in-words",
    h("pre", { tabindex: 0 }, game.text),
    h(
      "div.moves",
      { role: "group", "aria-label": say("Your moves", "Vos coups") },
      moves.map((move) => button(textOf(game, move), () => play(move))),
    ),
  );
}

export default {
  tagline: say("Played in words.", "Se joue en toutes lettres."),
  seats: 2,
  firstSeat: 0,
  names: [],
  paceMs: 600,
  options: {},
  rules: () => [],
  help: [],
  keys: [],
  board: (table) => ({ view: (scene) => h("div.plain.panel", inWords(scene, table.play)) }),
};
