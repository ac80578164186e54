// The planet: the round, the thermometer, the forecast and the six tracks.

import { pressable } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { say, wordsOf } from "../../kit/words.js";
import { legendButton } from "./legend.js";
import { degrees, ENDINGS, PHASES, POWERS, phrase, signed, TRACKS } from "./names.js";
import { settledEmissions } from "./round-end.js";
import { amount, art, symbol } from "./symbols.js";

const TUBE = { x: 16, width: 16, bottom: 152, height: 140 };
const MOST_MARKS = 8;
const SINKS = ["trees", "oceans", "air_capture"];

export function planet(scene, pack) {
  const { state } = scene.game;
  const settled = settledEmissions(scene);
  const heat = Math.min(1, state.thermometer / (state.bands * state.cubes_in_band));
  return h(
    "section.planet",
    { "aria-label": say("The planet", "La planète"), style: { "--heat": `${Math.round(100 * heat)}%` } },
    h(
      "div.dawn",
      h(
        "header",
        h("h2", say("Round ", "Manche "), state.round, h("small", ` / ${state.rounds}`)),
        h("span", ENDINGS[state.ending] ?? PHASES[state.phase]),
      ),
      sky(state, pack.thermometer),
    ),
    settled || isPastEmissions(state) ? outcome(state, settled) : forecast(state),
    tracks(state, scene.events),
    legendButton(state),
  );
}

/** From then on `state.forecast` would count the round's emissions a second time. */
function isPastEmissions({ phase }) {
  return phase === "crisis" || phase === "growth";
}

function sky(state, scale) {
  const { temperature, thermometer: cubes, cubes_in_band: band, bands } = state;
  const lost = degrees(state.losing_temperature);
  const filled = say(`${cubes} of ${bands * band} cubes`, `${cubes} cubes sur ${bands * band}`);
  const label = phrase(degrees(temperature), filled, say(`all lose at ${lost}`, `défaite à ${lost}`));
  return h(
    "svg.sky",
    { viewBox: "0 0 220 184", role: "img", "aria-label": label },
    h(
      "g",
      { transform: "translate(152 122) scale(.85)" },
      h("circle.sun", { cx: 40, cy: -44, r: 21 }),
      h("circle.haze", { r: 65 }),
      art("globe"),
    ),
    h("text.reading", { x: 148, y: 32 }, degrees(temperature)),
    h("text.cubes", { x: 148, y: 48 }, filled),
    thermometer(state, scale),
  );
}

function thermometer(state, { start, step }) {
  const { thermometer: cubes, cubes_in_band: band, bands, forecast, ending } = state;
  const { x, width, bottom, height } = TUBE;
  const level = (number) => (height * Math.min(Math.max(number, 0), bands * band)) / (bands * band);
  const column = (name, number) =>
    h(`rect.${name}`, {
      x,
      width,
      style: { y: `${bottom - level(number)}px`, height: `${level(number) + 8}px` },
    });
  const mark = (_, index) => {
    const y = bottom - level(index * band);
    const named = (bands - index) % Math.ceil(bands / MOST_MARKS) === 0;
    return [
      h("path.graduation", { d: `M${x} ${y}h${width + 5}` }),
      named &&
        h(
          "text.degree",
          { x: x + width + 8, y: y + 4, class: { fatal: index === bands } },
          degrees(start + index * step).slice(0, -3),
        ),
    ];
  };
  return [
    h("rect.glass", { x: x - 3, y: bottom - height - 9, width: width + 6, height: height + 20, rx: 11 }),
    h("circle.glass", { cx: x + width / 2, cy: bottom + 15, r: 15 }),
    column("coming", ending || isPastEmissions(state) ? cubes : cubes + forecast.net_emissions),
    column("mercury", cubes),
    h("circle.mercury", { cx: x + width / 2, cy: bottom + 15, r: 12 }),
    Array.from({ length: bands + 1 }, mark),
  ];
}

function forecast(state) {
  const { emitted, capacity, net_emissions: net, temperature, drawdown } = state.forecast;
  const share = (name, number, title) =>
    h(`i.${name}`, {
      title: `${title} ${number}`,
      style: { width: `${(100 * number) / Math.max(emitted, capacity, 1)}%` },
    });
  const emitters = state.players.map(({ emitting, power }, seat) =>
    share(`seat-${seat}`, emitting, POWERS[power]),
  );
  const waiting = state.recent_emissions;
  return h(
    "div.forecast",
    h(
      "h3",
      state.ending
        ? say("As things stood", "En l’état")
        : say("If the round ended now", "Prévision de la manche"),
    ),
    h("p", say("Emitted", "Émis"), waiting > 0 && amount(waiting, "recent_emissions"), h("strong", emitted)),
    h("div.gauge", { "aria-hidden": true }, emitters, share("of-recent_emissions", waiting, "+")),
    h(
      "div.gauge",
      { "aria-hidden": true },
      SINKS.map((sink) => share(`of-${sink}`, state[sink], "−")),
    ),
    h("p", say("Absorbed", "Absorbé"), h("strong", capacity)),
    h(
      "p.sinks",
      SINKS.map((sink) => amount(state[sink], sink)),
    ),
    h(
      "p.outlook",
      { class: { drawdown: drawdown && !state.ending } },
      h("b", signed(net)),
      !state.ending && (drawdown ? ENDINGS.drawdown : `→ ${degrees(temperature)}`),
    ),
  );
}

/** The round's real figures. They come from its events, which can arrive a moment after the state. */
function outcome(state, settled) {
  const title = h("h3", say(`Emissions of round ${state.round}`, `Émissions de la manche ${state.round}`));
  if (!settled) return h("div.forecast", title);
  const { emitted, capacity } = settled;
  const gauge = (name, number) => {
    const width = `${(100 * number) / Math.max(emitted, capacity, 1)}%`;
    return h("div.gauge", { "aria-hidden": true }, h(`i.of-${name}`, { style: { width } }));
  };
  const drawdown = state.drawdown && (state.ending ?? "drawdown") === "drawdown";
  const waiting = state.recent_emissions > 0 && amount(state.recent_emissions, "recent_emissions");
  return h(
    "div.forecast",
    title,
    h("p", say("Emitted", "Émis"), h("strong", emitted)),
    gauge("recent_emissions", emitted),
    gauge("trees", capacity),
    h("p", say("Absorbed", "Absorbé"), h("strong", capacity)),
    h("p.outlook", { class: { drawdown } }, h("b", signed(emitted - capacity)), drawdown && ENDINGS.drawdown),
    h("small", say("On the planet now", "Sur la planète à présent")),
    h(
      "p.sinks",
      SINKS.map((sink) => amount(state[sink], sink)),
      waiting,
    ),
  );
}

function tracks(state, events) {
  const latest = events.slice(
    Math.max(
      0,
      events.findLastIndex(({ type }) => type === "emissions_settled"),
    ),
  );
  const rolled = new Set(latest.filter(({ type }) => type === "die_rolled").map(({ data }) => data.track));
  const row = ([name, { position, tipping_points: points, text }]) => {
    const tipping = `${say("At", "À")} ${points.join(", ")}${say(": ", " : ")}${wordsOf(text)}`;
    const label = phrase(TRACKS[name], `${position} / ${points.at(-1)}`, tipping);
    const step = (_, index) =>
      h("i", { class: { passed: index < position, tipping: points.includes(index + 1) } });
    return h(
      "div.planetary-track",
      {
        key: name,
        class: { rolled: rolled.has(name) },
        title: tipping,
        ...pressable(label, () => openDialog(TRACKS[name], () => h("p", tipping))),
      },
      symbol(name, TRACKS[name]),
      h("span", TRACKS[name]),
      h("span.steps", Array.from({ length: points.at(-1) }, step)),
    );
  };
  return h(
    "div.tracks",
    h("h3", say("Tipping points", "Points de bascule")),
    Object.entries(state.tracks).map(row),
  );
}
