// The board: hexes, shadows, trees and the sun.

import { arrowKeys, pressable } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { textOf } from "../../kit/moves.js";
import { revealer } from "../../kit/pointing.js";
import { nameOf } from "../../kit/seats.js";
import { count, say } from "../../kit/words.js";
import { CELLS, cellsIn, HEIGHTS, leavesAt, lightOf, pieceAt, sameCell, shadeAt } from "./hexes.js";
import { art, figure, leafRow, PIECES } from "./pieces.js";

/** The ground is seen from a little way back, so it is less deep than wide. */
const TILT = 0.88;
const STEP = 92;
const ORBIT = 364;
const HEXAGON = "0,-43 42.5,-21.5 42.5,21.5 0,43 -42.5,21.5 -42.5,-21.5";

function at([q, r]) {
  return `translate(${STEP * (q + r / 2)} ${STEP * 0.866 * TILT * r})`;
}

export function forest(scene, { chosen, actionAt, showsNextRound }) {
  const { state } = scene.game;
  const ahead = state.round === 0 || (showsNextRound && state.round < state.rounds);
  const direction = ahead ? state.next_shadow_direction : state.shadow_direction;
  const last = scene.events.findLast(({ move }) => move && move.type !== "end_turn")?.move;
  const hexes = CELLS.map((cell) => ({
    cell,
    piece: pieceAt(state, cell),
    shaded: shadeAt(state, cell, direction) > 0,
    action: actionAt(cell),
    marks: {
      chosen: sameCell(cell, chosen),
      used: state.used_this_turn.some((used) => sameCell(used, cell)),
      latest: sameCell(cell, last?.to ?? last?.cell),
      pointed: cellsIn(scene.pointed?.move).some((named) => sameCell(cell, named)),
      hinted: cellsIn(scene.hint).some((named) => sameCell(cell, named)),
      ready: scene.moves.some((move) => move.type !== "place" && sameCell(cell, move.from ?? move.cell)),
    },
  }));
  return h(
    "svg.forest",
    {
      viewBox: "-404 -334 808 668",
      role: "group",
      "aria-label": say("The forest", "La forêt"),
      "data-focus-home": true,
      onkeydown: arrowKeys,
    },
    h("ellipse.bank", { cy: 12, rx: 338, ry: 338 * TILT }),
    h("ellipse.meadow", { rx: 338, ry: 338 * TILT }),
    suns(state, ahead),
    hexes.map((hex) => ground(scene, hex)),
    h(
      "g.canopy",
      { "aria-hidden": true },
      hexes.filter(({ piece }) => piece).map((hex) => standing(state, hex, direction)),
    ),
    revealer(scene.pointed),
  );
}

function suns({ round, rounds }, ahead) {
  // The angle keeps growing, so that the sun always travels forwards. In round 1 it is on the left.
  const sun = (name, when, lit) =>
    h(
      `g.orbit.${name}`,
      { class: { lit }, style: { rotate: `${120 + 60 * when}deg` } },
      h(
        "g",
        { transform: `translate(${ORBIT}) scale(0.8 0.86)` },
        art("rays", { class: { rays: true } }),
        art("sun"),
      ),
    );
  return h(
    "g",
    { transform: `scale(1 ${TILT})`, "aria-hidden": true },
    h("circle.track", { r: ORBIT }),
    round < rounds && sun("next", round + 1, ahead),
    round > 0 && sun("now", round, !ahead),
  );
}

function ground({ game }, { cell, piece, shaded, action, marks }) {
  const leaves = leavesAt(cell);
  const about = [
    piece ? `${PIECES[piece.piece]}, ${nameOf(game, piece.owner)}` : say("empty", "vide"),
    `[${cell.join(", ")}]`,
    count(leaves, "leaf|leaves", "feuille"),
    shaded && say("in shadow", "à l’ombre"),
    marks.used && say("used this turn", "déjà utilisée ce tour"),
  ];
  const label = action?.move ? textOf(game, action.move) : about.filter(Boolean).join(", ");
  return h(
    `g.hex.leaves-${leaves}`,
    {
      key: String(cell),
      transform: at(cell),
      class: { ...marks, shaded, target: action?.move },
      "data-cell": String(cell),
      ...pressable(label, action?.run),
    },
    h("title", label),
    h("polygon.soil", { points: HEXAGON }),
    h("g.leaves", { transform: "translate(0 24)" }, leafRow(leaves)),
    h("polygon.shade", { points: HEXAGON }),
    h("polygon.rim", { points: HEXAGON, transform: "scale(.95)" }),
    action?.move && h("circle.spot", { r: 9, cy: -3 }),
  );
}

/** A crown rises over the hexes behind it, and takes the click for its own. It never hides their centres. */
function standing(state, { piece, action }, direction) {
  const onclick = action?.run;
  const height = HEIGHTS[piece.piece];
  const unlit = height > 0 && lightOf(state, piece, direction) === 0;
  return h(
    "g.standing",
    {
      key: `${piece.cell} ${piece.piece}`,
      transform: at(piece.cell),
      class: { unlit, reachable: onclick },
      "data-piece": String(piece.cell),
      onclick,
    },
    h("ellipse.foot", { cy: 12, rx: 12 + 6 * height, ry: 4 + 2 * height }),
    h("g", { transform: "translate(0 12)" }, h("g.sprout", figure(piece.piece, piece.owner))),
    height > 0 &&
      h("g.height", { transform: "translate(25 10)" }, h("circle", { r: 10 }), h("text", { y: 5 }, height)),
  );
}
