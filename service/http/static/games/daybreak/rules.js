// What a game's options and pack make of the rules.

import { count, join, say } from "../../kit/words.js";
import { Cards } from "./cards.js";
import { legendButton } from "./legend.js";
import { bandSize, degrees, POWERS } from "./names.js";

export function rules({ game: { state, options }, pack }) {
  const cards = new Cards(pack);
  const [rounds, heat] = [count(state.rounds, "round", "manche"), degrees(state.losing_temperature)];
  const communities = state.losing_communities;
  const challenge = ({ card, seats }) => {
    const [name, whom] = [cards.name(card), join(seats.map((seat) => POWERS[state.players[seat].power]))];
    return say(`Challenge for ${whom}: ${name}. `, `Défi (${whom}) : ${name}. `) + cards.text(state, card);
  };
  return [
    options.drawdown === "net_negative"
      ? say(
          `You have ${rounds} to emit less than the planet absorbs: equal is not enough.`,
          `Vous avez ${rounds} pour émettre moins que la planète n’absorbe : l’égalité ne suffit pas.`,
        )
      : say(
          `You have ${rounds} to emit no more than the planet absorbs.`,
          `Vous avez ${rounds} pour ne pas émettre plus que la planète n’absorbe.`,
        ),
    say(
      `All lose at ${heat}, or when a power has ${communities} communities in crisis.`,
      `Tous perdent à ${heat}, ou dès qu’une puissance a ${communities} communautés en crise.`,
    ),
    bandSize(state, pack),
    draws(pack),
    state.players.length === 1 &&
      say(
        "You play alone, with the solo board and its projects.",
        "Vous jouez seul, avec le plateau solo et ses projets.",
      ),
    ...state.challenges.map(challenge),
    legendButton(state),
  ];
}

function draws({ draws: byCommunities }) {
  const usual = count(byCommunities[0], "card", "carte");
  const changes = byCommunities.flatMap((cards, from) =>
    from > 0 && cards !== byCommunities[from - 1]
      ? say(
          `${cards} from ${from} communities in crisis`,
          `${cards} à partir de ${from} communautés en crise`,
        )
      : [],
  );
  return `${[say(`Each round a power draws ${usual}`, `À chaque manche, une puissance pioche ${usual}`), ...changes].join(", ")}.`;
}
