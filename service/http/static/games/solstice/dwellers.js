// The seats around the table: a portrait each, their cards, and what has just befallen them.

import { h } from "../../kit/dom.js";
import { findMove } from "../../kit/moves.js";
import { nameOf, nameplate } from "../../kit/seats.js";
import { count, say } from "../../kit/words.js";
import { back, cardName, emblem, face } from "./cards.js";

const PORTRAITS = ["hedgehog", "fox", "owl", "badger"];
const BACKS_SHOWN = 12;

/** The other seats from left to right, so that seat order runs clockwise. */
export function othersOf({ game, seat }) {
  const seats = game.seats.map((_, index) => (index + (seat ?? 0)) % game.seats.length);
  return seats.filter((each) => each !== seat);
}

export function opponents(scene, play) {
  return h(
    "div.opponents",
    othersOf(scene).map((seat) => dweller(scene, seat, play, heldCards(scene.game.state.players[seat]))),
  );
}

export function dweller(scene, seat, play, cards) {
  const { game } = scene;
  const player = game.state.players[seat];
  const name = nameOf(game, seat);
  const move = findMove(scene.moves, { type: "catch", target: seat });
  const mayCatch = scene.live && scene.seat !== null && seat !== scene.seat;
  const picture = [emblem(PORTRAITS[seat]), move && h("span.catch", say("Catch!", "Attraper !"))];
  const props = {
    type: "button",
    "aria-label": say(`Catch ${name}`, `Attraper ${name}`),
    "aria-disabled": !move,
  };
  return h(
    `section.dweller.seat-${seat}`,
    { key: seat, class: { active: game.to_move.includes(seat) }, "aria-label": name },
    mayCatch
      ? h("button.portrait", { ...props, onclick: move && (() => play(move)) }, picture)
      : h("span.portrait", picture),
    h("div.about", nameplate(game, seat), h("small", count(player.score, "point", "point"))),
    cards,
    bubble(scene, seat, player),
  );
}

function heldCards({ hand, cards }) {
  const label = hand?.map(cardName).join(", ") ?? count(cards, "card", "carte");
  const shown = hand?.map(face) ?? Array.from({ length: Math.min(cards, BACKS_SHOWN) }, back);
  return h(
    "div.held",
    { role: "img", "aria-label": label, class: { open: hand } },
    shown.map((card) => h("span", card)),
    h("b", cards),
  );
}

function bubble({ events, game }, seat, player) {
  const news = events.filter(({ commit }) => commit === game.version);
  const own = (type) => news.findLast((event) => event.type === type && event.seat === seat)?.data;
  const drawn = own("cards_drawn");
  const words = {
    caught: say("Caught! +2", "Attrapé ! +2"),
    penalty: `+${drawn?.count}`,
    turn: say("Draws", "Pioche"),
  };
  const call = player.called && player.cards <= 2 && say("Solstice!", "Solstice !");
  const text = words[drawn?.reason] ?? (own("turn_missed") ? "Zzz…" : call);
  return text && h("span.bubble", { key: text, "aria-hidden": true }, text);
}
