// What is left in each seat's time bank.

import { h } from "../kit/dom.js";
import { nameplate } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { clock, stoppedClock } from "./clock.js";

/** Only a `live` table counts down. A replay shows the banks as they stood. */
export function banks(game, live) {
  const timed = game.seats.filter(({ time_bank }) => time_bank);
  if (!timed.length || game.status === "waiting") return null;
  const bank = ({ seat, time_left, bank_deadline }) =>
    h(
      "li",
      { key: seat, class: { running: bank_deadline } },
      nameplate(game, seat),
      live && bank_deadline ? clock(bank_deadline) : stoppedClock(time_left),
    );
  return h("ul.banks", { "aria-label": say("Time banks", "Réserves de temps") }, timed.map(bank));
}
