// Who stood better over the whole game, by the analysis, with a mark on each mistake.

import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { VERDICTS } from "./analysis.js";

const WIDTH = 240;
const HEIGHT = 96;
const MARGIN = 6;
const CUT_SHORT = ["resignation", "timeout"];

export function standingTitle({ unit }) {
  return unit === "points"
    ? say("Expected lead, in points", "Avance attendue, en points")
    : say("Chance of winning", "Chances de gagner");
}

/** A click calls `seek` with an event's `seq`, or on a mark, `show` with its move. */
export function standingChart(analysis, latest, seats, at, { seek, show }) {
  const { unit, moves } = analysis.report;
  const points = moves.map(({ seq, evaluation }) => ({ version: seq - 1, evaluation }));
  // The score at a resignation is no final margin.
  if (latest.result && !CUT_SHORT.includes(latest.result.reason))
    points.push({ version: latest.version, evaluation: outcome(latest.result, unit) });
  const widest = points.flatMap(({ evaluation }) => evaluation).reduce((a, b) => Math.max(a, Math.abs(b)), 5);
  const [bottom, top] = unit === "points" ? [-Math.ceil(widest), Math.ceil(widest)] : [0, 100];
  const x = (version) => (MARGIN + (version / latest.version) * (WIDTH - 2 * MARGIN)).toFixed(1);
  const y = (value) => (((top - value) / (top - bottom)) * HEIGHT).toFixed(1);
  const line = (seat) => {
    const corners = points.map(({ version, evaluation }) => `${x(version)} ${y(evaluation[seat])}`);
    return corners.length > 0 && h(`path.seat-${seat}`, { d: `M${corners.join("L")}` });
  };
  const mark = (move) =>
    h(
      `circle.${move.verdict}.seat-${move.seat}`,
      {
        cx: x(move.seq - 1),
        cy: y(move.evaluation[move.seat]),
        r: move.verdict === "blunder" ? 4.5 : 3,
        onclick(event) {
          event.stopPropagation();
          show(move);
        },
      },
      h("title", `${nameOf(latest, move.seat)} · ${VERDICTS[move.verdict]} · ${move.text}`),
    );
  const onclick = ({ currentTarget, clientX, clientY }) => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    seek(((point.x - MARGIN) / (WIDTH - 2 * MARGIN)) * latest.version);
  };
  const viewBox = `0 ${-MARGIN} ${WIDTH} ${HEIGHT + 2 * MARGIN}`;
  return h(
    "svg",
    { viewBox, role: "img", "aria-label": standingTitle(analysis.report), onclick },
    h("path.grid", { d: `M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}` }),
    h("text", { x: 2, y: 12 }, unit === "points" ? `+${top}` : analysis.amount(top, 0)),
    seats.map(line),
    h("path.mark", { d: `M${x(at)} ${-MARGIN}v${HEIGHT + 2 * MARGIN}` }),
    analysis.mistakes.map(mark),
  );
}

/** Where the lines end: at what really happened. */
function outcome({ scores, winners }, unit) {
  if (unit !== "points") return scores.map((_, seat) => (winners.includes(seat) ? 100 : 0));
  const total = scores.reduce((a, b) => a + b);
  return scores.map((own) => own - (total - own) / Math.max(scores.length - 1, 1));
}
