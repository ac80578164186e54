// A game's clock, in words.

import { icon } from "./controls.js";
import { h } from "./dom.js";
import { join, language, say } from "./words.js";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** A length of time, in the largest unit that divides it: "90 seconds", "2 minutes". */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" }).format(seconds / size);
}

export function perMove(...lengths) {
  const time = join(lengths.map(duration), "disjunction");
  return say(`${time} a move`, `${time} par coup`);
}

export function perGame({ seconds, increment }) {
  const each = say(`${duration(seconds)} each`, `${duration(seconds)} chacun`);
  if (!increment) return each;
  return `${each}, plus ${duration(increment)} ${say("a turn", "par tour")}`;
}

/** The clock that people play to, or null if they have none. It takes a document or an entry of a list. */
export function clockNote({ seats }) {
  const people = seats.filter(({ type }) => type === "human" || type === "open");
  const lengths = new Set(people.map(({ move_seconds }) => move_seconds).filter(Boolean));
  const banks = new Set(people.flatMap(({ time_bank }) => (time_bank ? perGame(time_bank) : [])));
  const terms = [...banks, ...(lengths.size ? [perMove(...lengths)] : [])];
  return terms.length ? h("small.clock-note", icon("clock"), terms.join(" · ")) : null;
}
