// The words for a move. The server tells butterflies apart by a number, which the map does not show.

import { findMove, textOf } from "../../kit/moves.js";
import { say } from "../../kit/words.js";
import { generationOf } from "./box.js";

export function labelOf(box, { game, seat, moves }, move) {
  const butterfly = game.state.players[seat].butterflies.find(({ id }) => id === move.butterfly);
  if (!butterfly) return textOf(game, findMove(moves, move));
  const [which, from] = [generationOf(butterfly), box.placeName(butterfly.space)];
  if (!move.to)
    return say(`Choose the butterfly on ${from}, ${which}`, `Choisir le papillon de ${which} : ${from}`);
  const { flower } = box.land.spaces.get(move.to);
  const to = box.placeName(move.to) + (flower ? ` (${box.flowerName(flower.id)})` : "");
  return say(`Fly ${which} from ${from} to ${to}`, `Faire voler la ${which} : ${from} → ${to}`);
}
