// The drawings in art.svg, and the names of the pieces.

import { h } from "../../kit/dom.js";
import { count, say } from "../../kit/words.js";

export const PIECES = {
  seed: say("seed", "graine"),
  small: say("small tree", "petit arbre"),
  medium: say("medium tree", "arbre moyen"),
  large: say("large tree", "grand arbre"),
};

/** Each seat has a species as well as a colour. */
const SPECIES = ["oak", "spruce", "cherry", "poplar"];
const SCALES = { seed: 1, small: 0.52, medium: 0.78, large: 1.08 };

export function art(name, props) {
  return h("use", { href: `/static/games/photosynthesis/art.svg#${name}`, ...props });
}

/** A piece standing on the origin. */
export function figure(piece, seat) {
  const props = { class: { figure: true, [`seat-${seat}`]: true }, transform: `scale(${SCALES[piece]})` };
  return art(piece === "seed" ? "seed" : SPECIES[seat], props);
}

export function lightCost(amount) {
  const sun = h("svg", { viewBox: "-50 -50 100 100" }, art("sun"));
  return h("span.light", { role: "img", "aria-label": count(amount, "light|light", "lumière") }, amount, sun);
}

/** So many leaves in a row, around the origin. */
export function leafRow(leaves) {
  return Array.from({ length: leaves }, (_, index) => art("leaf", { x: (index - (leaves - 1) / 2) * 12 }));
}
