// Beside the forest: each seat's light, pieces and store, and the piles of score tokens.

import { button } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { findMove } from "../../kit/moves.js";
import { nameOf, nameplate } from "../../kit/seats.js";
import { count, say } from "../../kit/words.js";
import { figure, leafRow, lightCost, PIECES } from "./pieces.js";
import { income, points, sum } from "./score.js";

export function seatPanels(scene, play) {
  const { game, seat } = scene;
  const seats = game.seats.map((_, index) => (index + (seat ?? 0)) % game.seats.length);
  return seats.map((each) => seatPanel(scene, each, play));
}

function seatPanel(scene, seat, play) {
  const { game } = scene;
  const { state } = game;
  const player = state.players[seat];
  const own = scene.live && seat === scene.seat;
  return h(
    `section.grove.panel.seat-${seat}`,
    { key: seat, class: { own, active: game.to_move.includes(seat) }, "aria-label": nameOf(game, seat) },
    h("header", nameplate(game, seat), points(game, seat)),
    sum(game, seat),
    h("p.income", lightCost(player.light), income(game, seat)),
    h(
      "ul.store",
      Object.keys(PIECES).map((piece) =>
        h(
          "li",
          { class: { hinted: !own && seat === scene.seat && scene.hint?.piece === piece } },
          stock(player, piece, seat),
          own && buy(scene, player, piece, play),
          prices(player, piece),
        ),
      ),
    ),
  );
}

function stock(player, piece, seat) {
  const ready = player.available[piece];
  const label = say(`${PIECES[piece]}: ${ready} ready`, `${PIECES[piece]} : ${ready} en main`);
  return h(
    "span.stock",
    { role: "img", "aria-label": label, title: label, class: { none: ready === 0 } },
    h("svg", { viewBox: "-42 -94 84 98" }, figure(piece, seat)),
    `×${ready}`,
  );
}

function prices(player, piece) {
  const label = say("Prices in the store", "Prix dans la réserve");
  return h("small.prices", { title: label }, player.store[piece].join("·") || "–");
}

/** One that cannot be afforded can still be tried, so that the server says why. */
function buy({ moves, hint, game }, player, piece, play) {
  const move = { type: "buy", piece };
  const [price] = player.store[piece];
  const verb = say("Buy", "Acheter");
  return button([h("small", verb), price ? lightCost(price) : "–"], () => play(move), {
    enabled: game.state.round > 0 && moves.length > 0 && price > 0,
    class: { barred: !findMove(moves, move), hinted: hint?.piece === piece },
    "aria-label": `${verb}, ${PIECES[piece]}, ${price ? count(price, "light|light", "lumière") : "–"}`,
  });
}

export function piles(state) {
  const pile = ({ leaves, tokens }) => {
    const label = `${count(leaves, "leaf|leaves", "feuille")}: ${tokens.join(", ") || say("none left", "épuisé")}`;
    return h(
      `li.leaves-${leaves}`,
      { title: label, role: "img", "aria-label": label, class: { none: !tokens.length } },
      h("span.token", h("b", tokens[0] ?? "–"), h("svg", { viewBox: "-26 -8 52 16" }, leafRow(leaves))),
      h("small", `×${tokens.length}`),
    );
  };
  return h("ul.piles", { "aria-label": say("Score tokens", "Jetons de score") }, state.piles.map(pile));
}
