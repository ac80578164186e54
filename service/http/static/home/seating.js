// Choosing who sits where, for a new game or a fork. A choice is "human", "open", a computer's level, or
// a challenge.

import { button, icon, iconButton, select } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { LEVELS } from "../kit/seats.js";
import { say } from "../kit/words.js";

const CHALLENGE = "challenge:";

export function challengeTo(playerId) {
  return CHALLENGE + playerId;
}

/** The id of the player whom a choice challenges, or null. */
export function challengedBy(choice) {
  return choice.startsWith(CHALLENGE) ? choice.slice(CHALLENGE.length) : null;
}

/** What a seat is called in a form, before it has a player. */
export function placeName(seat) {
  return say(`Player ${seat + 1}`, `Joueur ${seat + 1}`);
}

/**
 * The list of seats. It changes `choices` in place, within `min` and `max` seats, and calls `changed`, after
 * `removed(seat)` if one has gone. The seats in `resigned` offer no choice, and `opponents` are the
 * players who can be challenged.
 */
export function seatChooser(
  choices,
  { min, max },
  changed,
  { names = [], resigned = [], opponents = [], removed } = {},
) {
  const edit = (...how) => {
    choices.splice(...how);
    changed();
  };
  const remove = (seat) => {
    removed?.(seat);
    edit(seat, 1);
  };
  const row = (choice, seat) => {
    const first = !choices.slice(0, seat).includes("human");
    const kinds = [
      ["human", first ? say("You", "Vous") : say("Someone at this screen", "Quelqu’un sur cet écran")],
      ["open", say("A friend, by invite link", "Un ami, par lien d’invitation")],
      ...Object.entries(LEVELS).map(([level, name]) => [level, `${say("Computer", "Ordinateur")} · ${name}`]),
      ...opponents
        .map(({ id, name }) => [challengeTo(id), say(`Challenge ${name}`, `Défier ${name}`)])
        .filter(([value]) => value === choice || !choices.includes(value)),
    ];
    const label = names[seat] ?? placeName(seat);
    return h(
      `li.seat-${seat}`,
      { "data-number": !names[seat] && seat + 1 },
      names[seat] && h("bdi", label),
      resigned.includes(seat)
        ? say("Has resigned: the computer plays", "A abandonné : l’ordinateur joue")
        : select(kinds, choice, (chosen) => edit(seat, 1, chosen), { "aria-label": label }),
      choices.length > min &&
        iconButton("close", say(`Remove ${label}`, `Retirer ${label}`), () => remove(seat)),
    );
  };
  const add = () => edit(choices.length, 0, choices.findLast((choice) => choice in LEVELS) ?? "medium");
  return h(
    "div.seating",
    h("ol", choices.map(row)),
    choices.length < max && button([icon("plus"), say("Add a player", "Ajouter un joueur")], add),
  );
}

/** A built-in opponent as the API takes it. `names` are its game's own, by seat. */
export function computerAt(seat, level, names) {
  return { type: "ai", level, name: names[seat] ?? say("Computer", "Ordinateur") };
}

/**
 * The choices as the API takes them. The first person at this screen gets `name`. No seat is left nameless,
 * since its label would count from 0 where the form counts from 1.
 */
export function seatsFor(choices, name, names) {
  return choices.map((choice, seat) => {
    if (choice === "open") return { type: "open" };
    if (challengedBy(choice)) return { type: "open", player: challengedBy(choice) };
    if (choice !== "human") return computerAt(seat, choice, names);
    const own = seat === choices.indexOf("human") && name;
    return { type: "human", name: own || placeName(seat) };
  });
}
