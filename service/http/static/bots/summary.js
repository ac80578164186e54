// A tournament in a few words, for its own screen and for a list.

import { say } from "../kit/words.js";
import { number } from "./tables.js";

export const FORMATS = {
  round_robin: say("Round robin", "Toutes rondes"),
  gauntlet: say("Gauntlet", "Un contre tous"),
  ladder: say("Ladder", "Échelle"),
};

export const STATUSES = {
  running: say("In progress", "En cours"),
  finished: say("Finished", "Terminé"),
  cancelled: say("Cancelled", "Annulé"),
};

export function titleOf({ name, format }) {
  return name?.trim() || FORMATS[format];
}

export function progressOf({ games: { finished, total } }) {
  const played = total === null ? number(finished) : `${number(finished)}\u00a0/\u00a0${number(total)}`;
  return say(`Games played: ${played}`, `Parties jouées : ${played}`);
}
