// What a game's options make of the rules.

import { say } from "../../kit/words.js";
import { LIGHT_PER_POINT, MOST_LIGHT } from "./score.js";

const SHADE_RULES = {
  opponents: say(
    "A piece in the shadow of an opponent’s tree can neither grow nor plant.",
    "Une pièce à l’ombre d’un arbre adverse ne peut ni pousser ni semer.",
  ),
  unlit: say(
    "A piece in the shadow of a tree at least as high can neither grow nor plant.",
    "Une pièce à l’ombre d’un arbre au moins aussi haut ne peut ni pousser ni semer.",
  ),
};

export function rules({ game: { options, state } }) {
  return [
    say(
      `The game lasts ${state.rounds} rounds. You can hold ${MOST_LIGHT} light at most.`,
      `La partie dure ${state.rounds} manches. On garde ${MOST_LIGHT} lumières au plus.`,
    ),
    state.players.length === 2 &&
      say(
        "With two players there are no 4-leaf tokens: the centre takes from the 3-leaf pile.",
        "À deux, il n’y a pas de jetons à 4 feuilles : le centre puise dans la pile à 3 feuilles.",
      ),
    !options.corner_start &&
      say("The first trees may not stand on corners.", "Les premiers arbres ne vont pas dans les coins."),
    SHADE_RULES[options.shade_blocks],
    options.light_scores
      ? say(
          `Your score is your tokens, plus 1 for each ${LIGHT_PER_POINT} light left at the end.`,
          `Votre score : vos jetons, plus 1 par ${LIGHT_PER_POINT} lumières restantes à la fin.`,
        )
      : say(
          "Only tokens score: light left is worth nothing.",
          "Seuls les jetons comptent, pas la lumière restante.",
        ),
    options.tie_break === "pieces" &&
      say(
        "A tie goes to the player with the most pieces on the board.",
        "En cas d’égalité, qui a le plus de pièces sur le plateau l’emporte.",
      ),
  ];
}
