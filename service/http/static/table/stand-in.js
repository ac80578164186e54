// What a player is told when the computer plays their seat: after their clock ran out, or they resigned.

import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

const TIMEOUTS_TO_RESIGN = 3;

/** By an event's `by`, who made a move that the seat's player did not. */
export const STAND_INS = {
  timeout: say("Computer, as time ran out", "L’ordinateur, temps écoulé"),
  takeover: say("Computer, after resignation", "L’ordinateur, après abandon"),
};

/** Whether the viewer's time has run out, and the computer has yet to finish their turn. */
export function isOverdue({ you, seats }) {
  const own = seats[you?.seat];
  if (you?.decision == null || own.resigned || own.clock_held) return false;
  return Boolean(own.move_seconds) && !own.deadline;
}

/** It stays until the player moves again, since they were probably away when it happened. */
export function standInNotice({ game, events, seat }) {
  if (seat === null || game.status !== "running") return null;
  // A move of their own clears the count of timeouts, and so does a fork.
  const clears = (event) => (event.seat === seat && event.by === "player") || event.type === "seats_assigned";
  const since = events.slice(events.findLastIndex(clears) + 1).filter((event) => event.seat === seat);
  if (game.seats[seat].resigned) return resigned(since.find(({ type }) => type === "seat_resigned"));
  const timeouts = since.filter(({ type }) => type === "clock_expired");
  if (!timeouts.length) return null;
  const played = since.filter(({ by, seq }) => by === "timeout" && seq > timeouts.at(-1).seq);
  const isLastChance = timeouts.length >= TIMEOUTS_TO_RESIGN - 1;
  return notice(
    { key: timeouts.at(-1).seq, class: { urgent: isLastChance } },
    say("Your time ran out, so the computer played for you", "Temps écoulé : l’ordinateur a joué pour vous"),
    h(
      "ol",
      played.map(({ text }) => h("li", text)),
    ),
    h("p", isLastChance ? LAST_CHANCE : FIRST_WARNING),
  );
}

const FIRST_WARNING = say(
  "If it runs out three times in a row, you resign. Any move of your own clears the count.",
  "À la troisième fois de suite, vous abandonnez. Un coup de votre part remet le compte à zéro.",
);
const LAST_CHANCE = say(
  "That is twice in a row. If it runs out once more, you resign.",
  "Cela fait deux fois de suite. À la prochaine, vous abandonnez.",
);

function resigned(event) {
  return notice(
    { key: "resigned" },
    event?.data.reason === "timeout"
      ? say("Your time ran out, and you have resigned", "Temps écoulé : vous avez abandonné")
      : say("You have resigned", "Vous avez abandonné"),
    h("p", say("The computer plays your seat to the end.", "L’ordinateur finit la partie à votre place.")),
  );
}

function notice(props, heading, ...content) {
  const label = say("The computer stood in", "L’ordinateur vous a remplacé");
  const onmount = (element) => element.scrollIntoView({ block: "nearest" });
  const region = { "aria-label": label, "aria-live": "assertive", onmount, ...props };
  return h("section.stand-in.panel", region, h("strong", heading), content);
}
