// Each seat's score over the whole game, with a mark at the point being shown.

import { h } from "../kit/dom.js";
import { nameplate } from "../kit/seats.js";
import { say } from "../kit/words.js";

const WIDTH = 240;
const HEIGHT = 96;

/** `changes` are from the `scores` route. A click calls `seek` with an event's `seq`. */
export function chart(latest, changes, at, seek) {
  const known = changes.filter(({ seq }) => seq <= latest.version);
  const all = known.flatMap(({ scores }) => scores);
  const top = all.reduce((a, b) => Math.max(a, b), 1);
  const bottom = all.reduce((a, b) => Math.min(a, b), 0);
  const x = (seq) => ((seq / latest.version) * WIDTH).toFixed(1);
  const y = (score) => (((top - score) / (top - bottom)) * HEIGHT).toFixed(1);
  const line = ({ seat }) => {
    const stairs = known.map(({ seq, scores }) => `H${x(seq)}V${y(scores[seat])}`).join("");
    return h(`path.seat-${seat}`, { d: `M0 ${y(known[0].scores[seat])}${stairs}H${WIDTH}` });
  };
  const onclick = ({ currentTarget, clientX }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    seek(((clientX - left) / width) * latest.version);
  };
  const now = known.findLast(({ seq }) => seq <= at) ?? known[0];
  const title = say("Scores over time", "Évolution des scores");
  return h(
    "section.chart.panel",
    h("h2", title),
    h(
      "svg",
      { viewBox: `0 -4 ${WIDTH} ${HEIGHT + 8}`, role: "img", "aria-label": title, onclick },
      h("path.grid", { d: `M0 0H${WIDTH}M0 ${y(0)}H${WIDTH}` }),
      h("text", { x: 2, y: 12 }, top),
      latest.seats.map(line),
      h("path.mark", { d: `M${x(at)} -4v${HEIGHT + 8}` }),
    ),
    h(
      "ul",
      latest.seats.map(({ seat }) => h("li", nameplate(latest, seat), h("b", now.scores[seat]))),
    ),
  );
}
