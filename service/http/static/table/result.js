// The end of a game: the final score, and what to do next.

import { post } from "../client/api.js";
import { carrySeats } from "../client/rematch.js";
import { enter, savedGame } from "../client/saved.js";
import { button, icon } from "../kit/controls.js";
import { guarded } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { nameOf, nameplate } from "../kit/seats.js";
import { join, say } from "../kit/words.js";

const ENDINGS = {
  declined: say("The challenge was declined", "Le défi a été refusé"),
  resignation: say("By resignation", "Par abandon"),
  timeout: say("A player’s clock ran out", "Un joueur a dépassé son temps"),
};

/** A seat asks even for a rematch that exists, since that starts its clock. So do all at a shared screen. */
const playAgain = guarded(async ({ game, path, token }) => {
  const ask = async (token) => (await post(`${path}/rematch`, {}, { token })).game.id;
  const id = game.rematch ?? (await ask(token));
  const { shared, tokens } = savedGame(game.id);
  const own = game.rematch && game.you ? [token] : [];
  await Promise.allSettled((shared ? Object.values(tokens) : own).map(ask));
  carrySeats(game.id, id);
  enter(id);
});

export function resultSheet(feed, { kind, module }) {
  const { game } = feed;
  const aborted = feed.events.findLast(({ type }) => type === "game_aborted");
  const reason = { ...ENDINGS, ...module.endings }[(game.result ?? aborted?.data)?.reason];
  const playedHere = game.origin?.at !== game.version;
  const mayAsk = playedHere && (game.you || savedGame(game.id).host);
  const again = game.rematch ? say("Go to the rematch", "Aller à la revanche") : say("Rematch", "Revanche");
  const title = say("Final score", "Score final");
  return h(
    "section.result.sheet",
    { "aria-label": title, tabindex: -1, onmount: (element) => element.focus() },
    h("hgroup", h("h2", verdict(game, kind)), reason && h("p", reason)),
    game.result && !kind.cooperative && ranking(game),
    h(
      "footer",
      (mayAsk || game.rematch) && button(again, () => playAgain(feed), { class: { primary: true } }),
      button(say("Watch the replay", "Revoir la partie"), () => enter(game.id, "replay")),
      button(say("Find the mistakes", "Chercher les erreurs"), () => enter(game.id, "replay", "?analysis")),
      h("a.button", { href: "/" }, say("Another game", "Un autre jeu")),
    ),
  );
}

function verdict(game, kind) {
  if (!game.result) return say("The game was stopped", "La partie a été arrêtée");
  const { winners } = game.result;
  if (!winners.length) return say("Everyone loses", "Tout le monde perd");
  if (kind.cooperative) return say("Everyone wins!", "Tout le monde gagne !");
  const names = join(winners.map((seat) => nameOf(game, seat)));
  if (winners.length > 1) return say(`${names} share the win`, `${names} gagnent à égalité`);
  // On a shared screen, "you" could be anyone.
  return winners[0] === game.you?.seat && !savedGame(game.id).shared
    ? say("You win!", "Vous gagnez !")
    : say(`${names} wins`, `${names} gagne`);
}

function ranking(game) {
  const { ranks, scores, winners } = game.result;
  const seats = game.seats.map(({ seat }) => seat).sort((a, b) => ranks[a] - ranks[b]);
  const place = (seat) =>
    h(
      "li",
      { value: ranks[seat] },
      nameplate(game, seat),
      h("b", scores[seat], winners.includes(seat) && icon("crown")),
    );
  return h("ol.ranking", seats.map(place));
}
