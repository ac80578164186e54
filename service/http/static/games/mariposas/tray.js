// Under the map: the viewer's hand, and whatever the step of their turn asks for.

import { button } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { findMove, matching, textOf } from "../../kit/moves.js";
import { count, join, say, wordsOf } from "../../kit/words.js";
import { art, emblem, generationOf, monarch } from "./box.js";
import { bouquet } from "./seats.js";

const STEPS = { card: cardStep, flight: flightStep, flower: flowerStep, breed: breedStep };

/** `board` holds what has been picked so far, and plays the moves. */
export function tray(board, scene) {
  const { game, seat, moves } = scene;
  const { turn, players } = game.state;
  const step = (moves.length > 0 && STEPS[turn.step]) || idle;
  return h(
    "section.tray.panel",
    { "aria-label": say("Cards in play", "Cartes en jeu") },
    h("div.spread", { key: step.name }, step(board, scene, players[seat])),
    h("div.reminder", { "aria-hidden": true }, bouquet(board.box, players[seat])),
  );
}

function idle({ box }, { game, hint }, player) {
  const { turn } = game.state;
  const held = [...(player?.hand ?? []), ...(player?.bonus_cards ?? [])];
  return [
    held.map((id) => card(box, game, id, undefined, { hinted: hint?.card === id })),
    turn?.card &&
      h(
        `div.in-flight.seat-${turn.seat}`,
        h("b", box.nameOf(turn.card)),
        turn.flights.length > 0 && flightsLeft(turn.flights),
      ),
  ];
}

function cardStep(board, { game, moves, hint }, player) {
  const { box, held } = board;
  const ways = (id) => matching(moves, { type: "play", card: id });
  if (held && ways(held).length > 0) {
    const model = (move) =>
      card(box, game, move.as, () => board.play(move), { "aria-label": textOf(game, move) });
    return [ways(held).map(model), backButton(board)];
  }
  const playable = (id) => {
    const [move, ...others] = ways(id);
    const hinted = hint?.type === "play" && hint.card === id;
    if (others.length > 0) return card(box, game, id, () => board.set({ held: id }), { hinted });
    return card(box, game, id, move && (() => board.play(move)), { hinted, actsAs: move?.as });
  };
  const swaps = matching(moves, { type: "swap" }).map((move) =>
    button(textOf(game, move), () => board.play(move)),
  );
  return [[...player.hand, ...player.bonus_cards].map(playable), swaps.length > 0 && h("div.aside", swaps)];
}

function flightStep(board, scene, player) {
  const { game, moves, seat } = scene;
  const { box, held } = board;
  const ways = (id) => matching(moves, { type: "boost", card: id });
  if (held && ways(held).length > 0) {
    const lengthen = (move) =>
      piece([pip(move.flight), "→", pip(move.flight + box.cards.get(held).spaces)], () => board.play(move), {
        "aria-label": textOf(game, move),
      });
    return [card(box, game, held), ways(held).map(lengthen), backButton(board)];
  }
  const boost = (id) => {
    const [move, ...others] = ways(id);
    return (
      move && card(box, game, id, () => (others.length > 0 ? board.set({ held: id }) : board.play(move)))
    );
  };
  const flyer = (butterfly) => {
    const choose = board.chooser(scene, butterfly.id);
    const props = {
      key: butterfly.id,
      "data-butterfly": butterfly.id,
      "aria-label": `${generationOf(butterfly)}, ${box.placeName(butterfly.space)}`,
      "aria-pressed": butterfly.id === board.flyer(scene),
    };
    return choose && piece([emblem(monarch(seat, butterfly)), h("small", butterfly.space)], choose, props);
  };
  return [
    h("div.flights", h("small", say("Flights left", "Vols restants")), flightsLeft(game.state.turn.flights)),
    h("div.pieces", player.butterflies.map(flyer)),
    player.bonus_cards.map(boost),
    h(
      "div.aside",
      button(say("End turn", "Finir le tour"), () => endTurn(board, scene)),
    ),
  ];
}

/** Flights that could still be made are lost, so it asks first. */
function endTurn(board, { game, moves }) {
  const end = findMove(moves, { type: "end_turn" });
  if (!moves.some(({ type }) => type === "fly" || type === "choose_butterfly")) return board.play(end);
  const left = count(game.state.turn.flights.length, "unused flight", "vol inutilisé|vols inutilisés");
  board.confirm(say(`Give up ${left}?`, `Renoncer à ${left} ?`), say("End turn", "Finir le tour"), end);
}

function flowerStep(board, { game, moves }) {
  const { box } = board;
  const take = (move) => {
    const content = [emblem(box.flower(move.flower)), h("small", box.flowerName(move.flower))];
    return piece(content, () => board.play(move), {
      "data-flower": move.flower,
      "aria-label": textOf(game, move),
    });
  };
  return h("div.pieces", moves.map(take));
}

/** Each flower held is a token to put in or take out of the payment, which starts as a legal one. */
function breedStep(board, { game, moves, hint }, player) {
  const { box } = board;
  const tokens = Object.entries(player.flowers).flatMap(([flower, number]) => Array(number).fill(flower));
  const suggested = (hint?.flowers ?? moves[0].flowers).map(
    (flower, index, all) => tokens.indexOf(flower) + index - all.indexOf(flower),
  );
  const paid = board.payment ?? suggested;
  const move = findMove(moves, { type: "breed", flowers: paid.map((index) => tokens[index]).sort() });
  const token = (flower, index) => {
    const payment = paid.includes(index) ? paid.filter((other) => other !== index) : [...paid, index];
    const name = box.flowerName(flower);
    const props = {
      "data-flower": flower,
      title: name,
      "aria-label": name,
      "aria-pressed": paid.includes(index),
    };
    return piece(emblem(box.flower(flower)), () => board.set({ payment }), props);
  };
  const decline = findMove(moves, { type: "decline_breeding" });
  return [
    h("div.pieces", tokens.map(token)),
    h(
      "div.aside",
      button(say("Breed", "Pondre"), () => board.play(move), {
        enabled: Boolean(move),
        class: { primary: true },
      }),
      button(textOf(game, decline), () => board.play(decline)),
    ),
  ];
}

function backButton(board) {
  return h(
    "div.aside",
    button(say("Back", "Retour"), () => board.set({ held: null })),
  );
}

function piece(content, onclick, props) {
  return h("button.piece", { type: "button", onclick, ...props }, content);
}

function pip(length) {
  return h("span.pip", length);
}

function flightsLeft(flights) {
  return h("span.pips", { role: "img", "aria-label": join(flights.map(String)) }, flights.map(pip));
}

function card(box, game, id, action, { hinted, actsAs, ...props } = {}) {
  const { type, flights, flight, spaces } = box.cards.get(actsAs ?? id);
  const name = box.nameOf(id) + (actsAs ? ` → ${box.nameOf(actsAs)}` : "");
  const text = wordsOf(game.state.cards[actsAs ?? id]);
  const bonus = box.pack.bonus_cards.includes(box.cards.get(id));
  const picture = {
    flights: () => flights.map(pip),
    forage: () => [pip(flight), emblem(art("any-flower"))],
    boost: () => [emblem(art("wind")), pip(`+${spaces}`)],
    repeat: () => pip("↺"),
    copy: () => pip("⇄"),
  }[type]();
  return h(
    `button.card.${type}-card`,
    {
      key: id,
      "data-card": id,
      type: "button",
      class: { bonus, hinted },
      title: text,
      "aria-disabled": !action,
      onclick: action,
      ...props,
    },
    h("b", name),
    h("span.pips", { "aria-hidden": true }, picture),
    h("small", text),
  );
}
