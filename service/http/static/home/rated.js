// What the set-up needs to know of a rated game. The server checks the same, and words it for programs.

import { LEVELS } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { challengedBy } from "./seating.js";

export const RATED_TERMS = say(
  "Standard options, a random first player and no hints. Running out of time loses the game.",
  "Options standard, premier joueur tiré au sort, pas de conseils. Qui dépasse son temps a perdu.",
);

/** A challenge may be accepted while its sender is away, so it gets a day for each move. */
export function usualClock(seats) {
  return seats.some(challengedBy) ? 86_400 : 120;
}

/** Why this game cannot be rated, or null. */
export function ratedObstacle(seats, terms) {
  const known = (choice) => choice === "human" || choice in LEVELS || challengedBy(choice);
  if (!seats.includes("human") || !seats.every(known) || new Set(seats).size < seats.length) {
    return say(
      "In a rated game you play people whom you challenge, or computers of different levels.",
      "Une partie classée vous oppose à des personnes que vous défiez, ou à des ordinateurs de niveaux différents.",
    );
  }
  if (terms.move_seconds || terms.time_bank) return null;
  return say(
    "A rated game needs a clock or a time bank.",
    "Une partie classée demande une pendule ou une réserve de temps.",
  );
}
