// The middle of the table: the pile, the discards and the season.

import { h } from "../../kit/dom.js";
import { findMove } from "../../kit/moves.js";
import { count, say } from "../../kit/words.js";
import { art, back, cardName, emblem, face, SEASONS } from "./cards.js";
import { othersOf } from "./dwellers.js";

const DISCARDS_SHOWN = 3;

/** A click leaves the focus where it was, so that Enter still plays the chosen card. */
export function keepFocus(event) {
  event.preventDefault();
}

export function centre(scene, play) {
  const { state, options } = scene.game;
  const way =
    state.direction === 1
      ? say("Play runs clockwise", "Sens horaire")
      : say("Play runs anticlockwise", "Sens antihoraire");
  return h(
    "div.centre",
    pile(scene, play),
    h(
      "div.discards",
      h(
        "svg.way",
        {
          viewBox: "-50 -50 100 100",
          role: "img",
          "aria-label": way,
          class: { reversed: state.direction < 0 },
        },
        art("way"),
      ),
      state.top && discards(scene),
    ),
    h(
      "div.season",
      state.season && [emblem(state.season), h("b", SEASONS[state.season])],
      state.deal > 0 && h("small", say(`Deal ${state.deal}`, `Manche ${state.deal}`)),
      h("small", say(`First to ${options.target}`, `Objectif ${options.target}`)),
    ),
  );
}

function pile({ game, moves, hint }, play) {
  const { draw_pile: left, pending_draw: total } = game.state;
  const stuck = !findMove(moves, { type: "play" });
  // Keeping a card that does not fit is the only thing left to do, so the pointer need not travel for it.
  const move = findMove(moves, { type: "draw" }) ?? (stuck && findMove(moves, { type: "keep" }));
  const keeps = move?.type === "keep";
  const verb = keeps ? say("Keep", "Garder") : `${say("Draw", "Piocher")}${total ? ` ${total}` : ""}`;
  return h(
    "button.pile",
    {
      type: "button",
      class: { urged: move && stuck, hinted: hint?.type === "draw" },
      "aria-label": `${verb}, ${count(left, "card left|cards left", "carte restante|cartes restantes")}`,
      "aria-disabled": !move,
      onclick: move && (() => play(move)),
      onmousedown: keepFocus,
    },
    back(),
    total > 0 && h("b.total", `+${total}`),
    h("small", move ? [verb, " ", h("kbd", keeps ? "G" : "P")] : left),
  );
}

/** The last few cards of this deal, askew. The top one comes from where its player sits. */
function discards(scene) {
  const { state } = scene.game;
  const laid = scene.events.filter(({ type }) => type === "card_played" || type === "card_turned");
  const known =
    laid.at(-1)?.data.card === state.top
      ? laid.map(({ seat, data }) => ({ seat, card: data.card }))
      : [{ card: state.top }];
  const others = othersOf(scene);
  return known.slice(-Math.min(DISCARDS_SHOWN, state.discard_pile)).map(({ card, seat }, index, shown) => {
    const place = state.discard_pile - shown.length + index;
    const across = others.indexOf(seat);
    const style = {
      rotate: `${((place * 11) % 23) - 10}deg`,
      "--from": across < 0 ? "0 130%" : `${(across - (others.length - 1) / 2) * 220}% -130%`,
    };
    const label = index === shown.length - 1 && {
      role: "img",
      "aria-label": `${say("On top:", "Dessus :")} ${cardName(card)}`,
    };
    return h("span.laid", { key: `${state.deal} ${place}`, style, ...label }, face(card));
  });
}
