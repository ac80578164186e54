// What a game's options make of the rules.

import { count, language, say } from "../../kit/words.js";

const REACTION_MS = 1500;

export function rules({ game }) {
  const { target, stacking, auto_call: automatic } = game.options;
  const goal = count(target, "point", "point");
  const seconds = ((REACTION_MS + game.ai_delay_ms) / 1000).toLocaleString(language);
  const types = game.seats.map(({ type }) => type);
  return [
    say(`The first to ${goal} wins.`, `Le premier à ${goal} gagne.`),
    stacking &&
      say(
        "Stacking: answer a Shower +2 with a Shower or a Storm, or a Storm +4 with a Storm, and the total passes on. Whoever does not answer draws it all, and misses their turn.",
        "Cumul : répondez à une Averse +2 par une Averse ou une Tempête, ou à une Tempête +4 par une Tempête, et le total passe au suivant. Qui ne répond pas pioche le tout et passe son tour.",
      ),
    automatic &&
      say(
        "“Solstice!” is called for everyone, so nobody can be caught.",
        "« Solstice ! » est crié pour tous : personne ne peut être attrapé.",
      ),
    !automatic &&
      types.includes("ai") &&
      types.includes("human") &&
      say(
        `After a forgotten call the computer waits ${seconds} seconds: that is your time to call late, or to catch. A slower pace gives you longer.`,
        `Après un oubli, l’ordinateur attend ${seconds} s : c’est votre délai pour crier en retard, ou pour attraper. Un rythme plus lent l’allonge.`,
      ),
  ];
}
