// What the replay shows of an analysis: a panel for the whole game, and a bar for the move that comes next.

import { button, iconButton } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { nameplate } from "../kit/seats.js";
import { count, say } from "../kit/words.js";
import { STAND_INS } from "../table/stand-in.js";
import { isMistake, VERDICTS } from "./analysis.js";
import { standingChart, standingTitle } from "./standing.js";

export function analysisPanel(analysis, latest, kind, at, actions) {
  const title = h("h2", say("Analysis", "Analyse"));
  if (!analysis.ready) return h("section.analysis.panel", title, request(analysis));
  const seats = latest.seats.map(({ seat }) => seat);
  return h(
    "section.analysis.chart.panel",
    title,
    h("p", standingTitle(analysis.report)),
    standingChart(analysis, latest, kind.cooperative ? [0] : seats, at, actions),
    h(
      "ul",
      analysis.report.seats.map((seat) => summary(analysis, latest, seat)),
    ),
  );
}

function request(analysis) {
  if (analysis.asking) {
    const label = say("Analysing…", "Analyse en cours…");
    return h("label", label, h("progress", { value: analysis.report?.progress ?? 0 }));
  }
  return [
    analysis.refusal && h("p", { role: "alert" }, analysis.refusal),
    button(say("Find the mistakes", "Chercher les erreurs"), () => analysis.ask()),
  ];
}

function summary(analysis, latest, { seat, mean_loss, mistakes, blunders }) {
  const mean = analysis.amount(mean_loss, 2);
  const figures = [
    count(mistakes, "mistake", "erreur"),
    count(blunders, "blunder", "gaffe"),
    say(`−${mean} a move`, `−${mean} par coup`),
  ];
  return h("li", nameplate(latest, seat), h("small", figures.join(" · ")));
}

/** `onBoard` says whether the board is drawn as the mover saw it, which is where the better move is lit. */
export function verdictBar(analysis, game, onBoard, { show, playOn }) {
  if (!analysis.ready) return null;
  const at = game.version;
  const move = analysis.moveAfter(at);
  const jump = (name, label, to) => iconButton(name, label, () => show(to), { enabled: Boolean(to) });
  const earlier = analysis.mistakes.findLast(({ seq }) => seq - 1 < at);
  const later = analysis.mistakes.find(({ seq }) => seq - 1 > at);
  const onTheBoard = say("Show on the board", "Voir sur le plateau");
  return h(
    `section.verdict-bar.panel.${move?.verdict ?? "none"}`,
    jump("back", say("Previous mistake", "Erreur précédente"), earlier),
    h("div.told", move ? told(analysis, game, move) : h("p", overview(analysis))),
    move &&
      move.verdict !== "best" &&
      (onBoard
        ? button(say("Play on from here", "Reprendre la partie d’ici"), playOn, { key: "act" })
        : button(onTheBoard, () => show(move), { key: "act" })),
    jump("forward", say("Next mistake", "Erreur suivante"), later),
  );
}

function told(analysis, game, move) {
  const better = isMistake(move) ? say("Better: ", "Mieux : ") : say("A little better: ", "Un peu mieux : ");
  return [
    h(
      "p",
      h("strong", VERDICTS[move.verdict], move.loss > 0 && ` −${analysis.amount(move.loss)}`),
      nameplate(game, move.seat),
      STAND_INS[move.by] && h("small", STAND_INS[move.by]),
      h("span", say("Next: ", "Va jouer : "), move.text),
    ),
    move.loss > 0 && h("p.better", better, move.best_text),
  ];
}

function overview({ mistakes }) {
  return mistakes.length
    ? say("These arrows go from one mistake to the next.", "Ces flèches mènent d’une erreur à l’autre.")
    : say("The analysis found no mistake.", "L’analyse n’a trouvé aucune erreur.");
}
