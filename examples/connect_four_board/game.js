// The board of Connect Four: a button for each column, with its six places.

import { h } from "../../kit/dom.js";
import { findMove } from "../../kit/moves.js";
import { nameOf, nameplate } from "../../kit/seats.js";
import { say } from "../../kit/words.js";

function column({ game, moves, hint }, discs, number, play) {
  const move = findMove(moves, { column: number });
  const owners = discs.map((seat) => nameOf(game, seat)).join(", ") || say("empty", "vide");
  return h(
    `button.column${hint?.column === number ? ".hinted" : ""}`,
    {
      type: "button",
      disabled: !move,
      "aria-label": `${say("Column", "Colonne")} ${number}: ${owners}`,
      onclick: () => play(move),
    },
    [5, 4, 3, 2, 1, 0].map((row) =>
      h("span.place", row < discs.length && h(`span.disc.seat-${discs[row]}`, { key: row })),
    ),
  );
}

export default {
  tagline: say("Four in a line win.", "Alignez quatre pions."),
  board: (table) => ({
    view: (scene) =>
      h(
        "div.connect-four",
        h(
          "div.players",
          scene.game.seats.map(({ seat }) => nameplate(scene.game, seat)),
        ),
        h(
          "div.columns.panel",
          scene.game.state.columns.map((discs, x) => column(scene, discs, x + 1, table.play)),
        ),
      ),
  }),
};
