// The choices that every kind of game has: who starts, the clocks, and who may watch.

import { perGame, perMove } from "../kit/clocks.js";
import { field, select } from "../kit/controls.js";
import { say } from "../kit/words.js";
import { placeName } from "./seating.js";

const CLOCKS = [
  [null, say("None", "Aucune")],
  ...[15, 30, 60, 120, 300, 3600, 86_400, 259_200].map((seconds) => [seconds, perMove(seconds)]),
];
const BANKS = [
  [null, say("None", "Aucune")],
  ...[
    [300, 3],
    [600, 5],
    [1200, 10],
    [1800, 0],
    [3600, 30],
    [259_200, 43_200],
  ]
    .map(([seconds, increment]) => ({ seconds, increment }))
    .map((bank) => [bank, perGame(bank)]),
];
const ON_TIMEOUT = [
  ["play", say("The computer plays that turn", "L’ordinateur joue ce tour")],
  ["resign", say("That player resigns", "Ce joueur abandonne")],
];
const VISIBILITIES = [
  ["unlisted", say("Anyone who has the link", "Quiconque a le lien")],
  ["public", say("Everyone: list it in the lobby", "Tout le monde : dans le salon")],
  ["private", say("Only its players: a private game", "Ses joueurs seuls : partie privée")],
];

/** The terms that a kind of game opens with, under the API's names. */
export function usualTerms({ module }) {
  return {
    first_seat: module.firstSeat,
    move_seconds: null,
    time_bank: null,
    on_timeout: "play",
    visibility: "unlisted",
  };
}

/** It changes `terms` in place, and calls `changed`. A `rated` game has fewer choices. */
export function termFields(terms, seats, changed, rated) {
  const choice = (name, label, choices) =>
    field(
      label,
      select(choices, sameAs(terms[name], choices), (value) => {
        terms[name] = value;
        changed();
      }),
    );
  const starters = [
    ...Array.from({ length: seats }, (_, seat) => [seat, placeName(seat)]),
    ["random", say("Drawn at random", "Tiré au sort")],
  ];
  return [
    seats > 1 && !rated && choice("first_seat", say("Who starts", "Qui commence"), starters),
    choice("move_seconds", say("Clock", "Pendule"), CLOCKS),
    terms.move_seconds &&
      !rated &&
      choice("on_timeout", say("When time runs out", "Si le temps est écoulé"), ON_TIMEOUT),
    choice("time_bank", say("Time bank", "Réserve de temps"), BANKS),
    choice("visibility", say("Who may watch", "Qui peut regarder"), VISIBILITIES),
  ];
}

/** A bank that was remembered from last time is a copy of its choice. */
function sameAs(chosen, choices) {
  return choices.find(([value]) => JSON.stringify(value) === JSON.stringify(chosen))?.[0];
}

/** Keep the same player starting when a seat is removed, or the first one if it was theirs. */
export function removeSeatFrom(terms, seat) {
  if (terms.first_seat === seat) terms.first_seat = 0;
  else if (terms.first_seat > seat) terms.first_seat -= 1;
}
