// The end of a round, told from its events: emissions, the planetary die, the crises and growth.

import { button } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { fromLast, standing } from "../../kit/events.js";
import { isPlaying, recapSheet } from "../../kit/recap.js";
import { say } from "../../kit/words.js";
import { bandSize, signed, TRACKS } from "./names.js";
import { amount, formula, symbol } from "./symbols.js";

const STEPS = {
  emissions: {
    title: say("Emissions", "Émissions"),
    about: say(
      "What is not absorbed goes on the thermometer.",
      "Ce qui n’est pas absorbé va sur le thermomètre.",
    ),
  },
  die: {
    title: say("The planetary die", "Le dé planétaire"),
    about: say(
      "It is rolled once for each full band of the thermometer, and moves a track towards its tipping points.",
      "Il est lancé une fois par palier plein du thermomètre, et rapproche une piste de ses points de bascule.",
    ),
  },
  crises: {
    title: say("Crises", "Crises"),
    about: say(
      "Resilience, shelter and the cards under a crisis lower its severity.",
      "La résilience, les abris et les cartes placées sous une crise en réduisent la gravité.",
    ),
  },
  growth: {
    title: say("Growth", "Croissance"),
    about: say("Next round needs more energy.", "La prochaine manche demandera plus d’énergie."),
  },
};
/** The events that open an entry, with its step. Any other is a consequence of the last of these. */
const OPENERS = {
  demand_unmet: "emissions",
  emissions_settled: "emissions",
  die_rolled: "die",
  crisis_resolved: "crises",
  demand_grew: "growth",
};
const UNTOLD = ["phase_began", "deck_refilled", "crisis_turned", "lot_drawn"];

/** The events from the latest emissions phase to the end of its round, and the number of that round. */
function latestEnd({ game, events }) {
  const since = fromLast(
    standing(events),
    ({ type, data }) => type === "phase_began" && data.phase === "emissions",
  );
  const next = since.findIndex(({ type }) => type === "round_started");
  if (next < 0) return { round: game.state.round, events: since };
  return { round: since[next].data.round - 1, events: since.slice(0, next) };
}

/** What was emitted and absorbed in the present round, once that is settled. */
export function settledEmissions(scene) {
  const { round, events } = latestEnd(scene);
  if (round !== scene.game.state.round) return undefined;
  return events.find(({ type }) => type === "emissions_settled")?.data;
}

function entriesOf(events) {
  const entries = [];
  for (const event of events) {
    if (event.type in OPENERS) entries.push({ event, consequences: [] });
    else if (!UNTOLD.includes(event.type) && !isUpkeep(event, events))
      entries.at(-1)?.consequences.push(event);
  }
  return entries;
}

/** Shelter and extra uses lapse as growth begins, which is no doing of the last crisis. */
function isUpkeep({ type, seq }, events) {
  return type === "board_changed" && events.some((event) => event.data.phase === "growth" && event.seq < seq);
}

function stepsOf(entries) {
  const steps = [];
  for (const entry of entries) {
    const name = OPENERS[entry.event.type];
    if (steps.at(-1)?.name !== name) steps.push({ name, entries: [] });
    steps.at(-1).entries.push(entry);
  }
  return steps;
}

/** A player is shown one step at a time. A spectator, a replay and a finished game have them all at once. */
export function roundEnd({ cards, bookmark, table }, scene) {
  const { round, events } = latestEnd(scene);
  const unread = entriesOf(events).filter(({ event }) => bookmark.isUnread(scene, event));
  if (!unread.length) return null;
  const steps = stepsOf(unread);
  const walking = isPlaying(scene);
  const shown = walking ? steps.slice(0, 1) : steps;
  const following = steps[shown.length];
  const reader = (entries) => () => bookmark.readUpTo(entries.at(-1).event);
  const onwards = following
    ? `${say("Next: ", "Suite : ")}${STEPS[following.name].title}`
    : walking
      ? say("Back to the table", "Retour à la table")
      : say("Close", "Fermer");
  const buttons = scene.live && [
    following && button(say("Skip", "Passer"), reader(unread), { key: "skip" }),
    button(onwards, reader(shown.at(-1).entries), { key: "next", class: { primary: true } }),
  ];
  const context = { cards, pack: table.pack, state: scene.game.state, events };
  const step = ({ name, entries }) =>
    h(
      "div.step",
      { key: entries[0].event.seq },
      h("h3", STEPS[name].title),
      walking && h("p.about", STEPS[name].about),
      h(
        "ol",
        entries.map((each) => entry(context, each)),
      ),
    );
  const title = say(`End of round ${round}`, `Fin de la manche ${round}`);
  const key = walking ? unread[0].event.seq : round;
  return recapSheet({ key, title, urgent: walking, buttons }, shown.map(step));
}

function entry(context, { event, consequences }) {
  const heading = { emissions_settled: balance, die_rolled: roll, crisis_resolved: crisis }[event.type];
  return h(
    "li.entry",
    heading?.(context, event),
    event.type !== "emissions_settled" && h("p", event.text),
    [...Map.groupBy(consequences, ({ text }) => text)].map(([text, { length }]) =>
      h("p.consequence", text, length > 1 && h("b", ` ×${length}`)),
    ),
  );
}

function balance({ state, pack }, { data: { emitted, capacity, thermometer } }) {
  const term = (name, figure) => h("div", h("strong", figure), h("small", name));
  return [
    h(
      "div.balance",
      term(say("emitted", "émis"), emitted),
      term(say("absorbed", "absorbé"), capacity),
      term(say("thermometer", "thermomètre"), amount(signed(thermometer), "thermometer")),
    ),
    h("p.about", bandSize(state, pack)),
  ];
}

function roll(_, { data: { track } }) {
  return h("header", symbol(track, TRACKS[track]), h("b", TRACKS[track]));
}

/** The card as it is printed, since one that lay face down is discarded as soon as it has been turned. */
function crisis({ cards, state, events }, { data }) {
  const { severity, softened_by: softeners = [], effects } = cards.get(data.crisis);
  const wasHidden = events.some(
    (event) => event.type === "crisis_turned" && event.data.crisis === data.crisis,
  );
  const lot = events.find((event) => event.type === "lot_drawn" && event.data.card === data.crisis);
  return [
    h(
      "header",
      h("b", cards.name(data.crisis)),
      wasHidden && h("i", say("was face down", "était face cachée")),
    ),
    h(
      "p.printed",
      say(`Severity ${severity}`, `Gravité ${severity}`),
      softeners.map((kind) => [" − ", symbol(kind)]),
      say("; each point: ", " ; par point : "),
      effects.map((effect) => formula(state, effect)),
    ),
    lot && h("p", lot.text),
  ];
}
