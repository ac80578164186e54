// Each seat's score over the whole game, with a mark at the point being shown.

import { h } from "../kit/dom.js";
import { nameplate } from "../kit/seats.js";
import { say } from "../kit/words.js";

const WIDTH = 240;
const HEIGHT = 96;
/** The lines run on past the last event, or the points that end a game would lie under the mark. */
const SPAN = WIDTH - 10;

/** `changes` are from the `scores` route. A click calls `seek` with an event's `seq`. */
export function chart({ kind, module }, latest, changes, at, seek) {
  const known = changes.filter(({ seq }) => seq <= latest.version);
  const all = known.flatMap(({ scores }) => scores);
  const top = all.reduce((a, b) => Math.max(a, b), 1);
  const bottom = all.reduce((a, b) => Math.min(a, b), 0);
  const x = (seq) => ((seq / latest.version) * SPAN).toFixed(1);
  const y = (score) => (((top - score) / (top - bottom)) * HEIGHT).toFixed(1);
  const line = ({ seat }) => {
    const stairs = known.map(({ seq, scores }) => `H${x(seq)}V${y(scores[seat])}`).join("");
    return h(`path.seat-${seat}`, { d: `M0 ${y(known[0].scores[seat])}${stairs}H${WIDTH}` });
  };
  const onclick = ({ currentTarget, clientX }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    seek(((clientX - left) / width) * (WIDTH / SPAN) * latest.version);
  };
  const now = known.findLast(({ seq }) => seq <= at) ?? known[0];
  const seats = kind.cooperative ? latest.seats.slice(0, 1) : latest.seats;
  const owner = (seat) => (kind.cooperative ? say("The team", "L’équipe") : nameplate(latest, seat));
  const title = say("Scores over time", "Évolution des scores");
  return h(
    "section.chart.panel",
    h("h2", title),
    module.scoreMeans && h("p", module.scoreMeans),
    h(
      "svg",
      { viewBox: `0 -4 ${WIDTH} ${HEIGHT + 8}`, role: "img", "aria-label": title, onclick },
      h("path.grid", { d: `M0 0H${WIDTH}M0 ${y(0)}H${WIDTH}` }),
      h("text", { x: 2, y: 12 }, top),
      seats.map(line),
      h("path.mark", { d: `M${x(at)} -4v${HEIGHT + 8}` }),
    ),
    h(
      "ul",
      seats.map(({ seat }) => h("li", owner(seat), h("b", now.scores[seat]))),
    ),
  );
}
