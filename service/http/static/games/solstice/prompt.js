// What to do next, in a sentence or two.

import { findMove } from "../../kit/moves.js";
import { nameOf } from "../../kit/seats.js";
import { say } from "../../kit/words.js";

/** A call or a catch comes on top of the turn, so its words come on top of the turn's. */
export function prompt(scene, wild) {
  return [reaction(scene), turn(scene, wild)].filter(Boolean).join(" ");
}

function reaction({ game, moves, seat }) {
  const catching = findMove(moves, { type: "catch" });
  if (catching) {
    const name = nameOf(game, catching.target);
    return say(
      `${name} forgot to call: click the portrait!`,
      `${name} n’a rien dit : cliquez son portrait !`,
    );
  }
  if (!findMove(moves, { type: "call" })) return null;
  if (game.state.players[seat].can_be_caught)
    return say("Quick, call “Solstice!”", "Vite, criez « Solstice ! »");
  return findMove(moves, { type: "play" }) && say("Call “Solstice!” first.", "Criez d’abord « Solstice ! ».");
}

function turn({ game, moves }, wild) {
  const may = (type) => findMove(moves, { type });
  const { pending_draw: total, has_drawn: hasDrawn } = game.state;
  if (wild || may("choose_season")) return say("Choose the season.", "Choisissez la saison.");
  if (!may("play")) {
    if (may("keep")) return say("That card does not fit: keep it.", "Cette carte ne va pas : gardez-la.");
    if (total && may("draw")) return say(`Draw ${total}.`, `Piochez ${total} cartes.`);
    return may("draw") && say("Nothing fits: click the pile.", "Rien ne va : cliquez la pioche.");
  }
  if (hasDrawn) return say("Play the card you drew, or keep it.", "Jouez la carte piochée, ou gardez-la.");
  if (total) return say(`Stack a card, or draw ${total}.`, `Cumulez, ou piochez ${total} cartes.`);
  return say("Play a card, or draw.", "Jouez une carte, ou piochez.");
}
