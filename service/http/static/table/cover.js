// On a shared screen, what stands in place of the board and the log while the screen changes hands.

import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { join, say } from "../kit/words.js";

/** `seats` are those played at this screen, and `uncover` is called with the one whose player is looking. */
export function cover(game, seats, uncover) {
  const awaited = seats.filter((seat) => game.to_move.includes(seat));
  const others = seats.filter((seat) => !awaited.includes(seat));
  const names = join(
    awaited.map((seat) => nameOf(game, seat)),
    "disjunction",
  );
  const title = awaited.length
    ? say(`Pass the screen to ${names}`, `Passez l’écran à ${names}`)
    : say("Who has the screen?", "Qui a l’écran ?");
  const claim = (seat) =>
    button(say(`I am ${nameOf(game, seat)}`, `Je suis ${nameOf(game, seat)}`), () => uncover(seat), {
      key: seat,
      class: { primary: awaited.includes(seat), quiet: awaited.length > 0 && !awaited.includes(seat) },
    });
  // The focus goes to no button, or the key that made the last move could lift the cover as well.
  const onmount = (element) => element.focus();
  return h(
    "section.screen-cover.sheet",
    { "aria-label": title, tabindex: -1, onmount },
    h("h2", title),
    h(
      "p",
      say(
        "The table is hidden, so that each player sees only their own secrets.",
        "La table est cachée, pour que personne ne voie les secrets des autres.",
      ),
    ),
    [...awaited, ...others].map(claim),
  );
}
