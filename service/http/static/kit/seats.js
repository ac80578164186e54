// How a seat is named and shown. The class `seat-N` gives an element that seat's colour as `--seat`.

import { h } from "./dom.js";
import { say } from "./words.js";

export const LEVELS = {
  random: say("Random", "Au hasard"),
  easy: say("Easy", "Facile"),
  medium: say("Medium", "Moyen"),
  hard: say("Hard", "Difficile"),
};

/** A seat's `label`, which the server's sentences use too. A summary that this browser saved may have none. */
export function nameOf(game, seat) {
  const { type, label, name, player } = game.seats[seat];
  if (type === "open" && !player) return say("Open seat", "Place libre");
  // The lobby labels a nameless seat in English, whatever language is asked for.
  return name?.trim() ? (label ?? name) : say(`Seat ${seat}`, `Place ${seat}`);
}

function roleOf(game, seat) {
  const { type, level, resigned, player } = game.seats[seat];
  if (type === "open" && player) return say("challenged", "défi reçu");
  if (resigned) return say("resigned", "a abandonné");
  if (seat === game.you?.seat) return say("you", "vous");
  return { ai: LEVELS[level], bot: say("bot", "robot") }[type];
}

/** A seat's colour, name and role, on one line. */
export function nameplate(game, seat) {
  const role = roleOf(game, seat);
  return h(
    `span.nameplate.seat-${seat}`,
    { class: { "to-move": game.to_move.includes(seat) } },
    h("bdi", { title: nameOf(game, seat) }, nameOf(game, seat)),
    role && h("small", role),
  );
}
