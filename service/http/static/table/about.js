// Beside the log: a game's tags, and the way to the screen of each other player at the table.

import { me } from "../client/identity.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { tagsOf } from "../kit/tags.js";
import { say } from "../kit/words.js";

export function about(game) {
  const tags = tagsOf(game);
  const link = ({ seat, player }, index) => [
    index > 0 && ", ",
    h("a", { href: `/players/${encodeURIComponent(player)}` }, h("bdi", nameOf(game, seat))),
  ];
  const others = game.seats.filter(({ player }) => player && player !== me()?.id).map(link);
  if (!tags && !others.length) return null;
  return h(
    "section.about.panel",
    { "aria-label": say("About this game", "À propos de la partie") },
    tags,
    others.length > 0 && h("small", say("Ratings and challenges: ", "Cotes et défis : "), others),
  );
}
