// How a game ended, as a row of a list says it.

import { seatOfMine } from "../client/identity.js";
import { savedGame } from "../client/saved.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { dateOf, join, say } from "../kit/words.js";

/** The verdict on a game that has a result. On a shared screen "you" could be anyone, so it gives names. */
export function outcome(game, kind) {
  const { winners } = game.result;
  if (!winners.length) return h("em", say("Everyone lost", "Défaite commune"));
  if (kind?.cooperative) return h("em", say("Everyone won", "Victoire commune"));
  const { shared, seat: held } = savedGame(game.id);
  const seat = shared ? undefined : (seatOfMine(game) ?? held);
  if (seat === undefined) {
    const names = join(winners.map((each) => nameOf(game, each)));
    return h("em", say(`${names} won`, `Victoire de ${names}`));
  }
  if (!winners.includes(seat)) return h("em", say("You lost", "Défaite"));
  return h(
    "em.won",
    winners.length > 1 ? say("You shared the win", "Victoire partagée") : say("You won", "Victoire"),
  );
}

/** The scores by seat and the time of the end, as far as they are known. */
export function endNote({ result, ended_at }, kind) {
  const facts = [!kind?.cooperative && result?.scores?.join(" – "), ended_at && dateOf(ended_at)].filter(
    Boolean,
  );
  return facts.length > 0 && h("small.facts", facts.join(" · "));
}
