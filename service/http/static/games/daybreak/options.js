// The options that the first screen cannot draw from their schema.

import { checkbox, field, select } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { say } from "../../kit/words.js";
import { POWERS } from "./names.js";

const COLOURS = {
  green: say("Green", "Verts"),
  mixed: say("Mixed", "Mixtes"),
  red: say("Red", "Rouges"),
};
const HOW_MANY = [0, 1, 2, 3, 4].map((number) => [number, String(number)]);

/** One power a seat, keeping those already chosen. */
function fitted(powers, seats) {
  return [...new Set([...powers, ...Object.keys(POWERS)])].slice(0, seats);
}

function powers({ value, set, seats }) {
  const choice = (power, seat) => {
    // A power that another seat has is traded for this one.
    const take = (taken) =>
      set(value.map((each) => (each === power ? taken : each === taken ? power : each)));
    return field(
      say(`Player ${seat + 1}`, `Joueur ${seat + 1}`),
      select(Object.entries(POWERS), power, take),
    );
  };
  // The form is being drawn when a change of seats shows, so the option follows just afterwards.
  if (value && value.length !== seats) queueMicrotask(() => set(fitted(value, seats)));
  return [
    h(
      "small",
      seats === 1
        ? say("Solo: you play alone, on the solo board.", "En solo : vous jouez sur le plateau solo.")
        : say("To play solo, remove the other players.", "Pour jouer en solo, retirez les autres joueurs."),
    ),
    checkbox(say("Choose the powers", "Choisir les puissances"), Boolean(value), (on) =>
      set(on ? fitted([], seats) : undefined),
    ),
    value?.map(choice),
  ];
}

function challenges({ value, set }) {
  const drawn = Array.isArray(value) ? {} : value;
  const choice = ([colour, label]) =>
    field(
      label,
      select(HOW_MANY, drawn[colour] ?? 0, (number) => set({ ...drawn, [colour]: number })),
    );
  const title = say(
    "Challenges: green ones help, red ones hinder",
    "Défis : les verts aident, les rouges gênent",
  );
  return h(
    "div",
    { key: "challenges", role: "group", "aria-label": title },
    title,
    h("div.row", Object.entries(COLOURS).map(choice)),
  );
}

export const options = {
  powers: { control: powers, bySeat: true },
  challenges: { control: challenges },
  drawdown: {
    label: say("To win, emissions must be", "Pour gagner, les émissions doivent être"),
    values: {
      net_zero: say("Net zero", "Nulles, une fois absorbées"),
      net_negative: say("Net negative (harder)", "Négatives (plus dur)"),
    },
  },
};
