// The viewer's own place: the hand, and the buttons beside it.

import { button } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { findMove } from "../../kit/moves.js";
import { say } from "../../kit/words.js";
import { cardName, face } from "./cards.js";
import { keepFocus } from "./centre.js";
import { dweller } from "./dwellers.js";

export function ownPlace(scene, board) {
  const { game, seat, moves, live, hint } = scene;
  const act = (type, label, key) => {
    const move = findMove(moves, { type });
    return button([label, h("kbd", { "aria-hidden": true }, key)], () => board.table.play(move), {
      key,
      enabled: Boolean(move),
      class: { primary: move, [type]: true, hinted: hint?.type === type },
      onmousedown: keepFocus,
    });
  };
  return h(
    "div.own-place",
    hand(scene, board),
    h(
      "div.bar",
      dweller(scene, seat),
      live &&
        game.status === "running" &&
        h(
          "div.calls",
          act("keep", say("Keep", "Garder"), "G"),
          !game.options.auto_call && act("call", say("Solstice!", "Solstice !"), "S"),
        ),
    ),
  );
}

function hand(scene, board) {
  const { game, seat, moves, live, hint } = scene;
  const cards = game.state.players[seat].hand;
  const playing = live && game.status === "running";
  const slot = (card, index) => {
    const spareCopy = game.state.has_drawn && index !== cards.lastIndexOf(card);
    const fits = Boolean(findMove(moves, { type: "play", card })) && !spareCopy;
    return h(
      "li",
      {
        key: `${game.state.deal} ${card} ${index - cards.indexOf(card)}`,
        id: `card-${index}`,
        role: "option",
        class: {
          dimmed: playing && !fits,
          fits,
          drawn: card === game.state.drawn && !spareCopy,
          hinted: hint?.card === card,
        },
        "aria-label": cardName(card),
        "aria-selected": playing && index === board.cursor,
        "aria-disabled": !fits,
        "data-card": card,
        onclick: () => board.playCard(scene, index),
      },
      face(card),
    );
  };
  return h(
    "ul.hand",
    {
      role: "listbox",
      "data-focus-home": true,
      tabindex: 0,
      class: { resting: !game.to_move.includes(seat) },
      style: { "--cards": Math.max(1, cards.length) },
      "aria-label": say("Your hand", "Votre main"),
      "aria-orientation": "horizontal",
      "aria-activedescendant": playing && cards.length ? `card-${board.cursor}` : null,
    },
    cards.map(slot),
  );
}
