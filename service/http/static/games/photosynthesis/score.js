// A seat's points, and the light that is coming to it.

import { h } from "../../kit/dom.js";
import { count, say } from "../../kit/words.js";
import { lightOf } from "./hexes.js";

export const MOST_LIGHT = 20;
export const LIGHT_PER_POINT = 3;

/** Its tokens while the game lasts, and then its final score. */
export function points({ state, result }, seat) {
  return h("b.points", count(result?.scores[seat] ?? state.players[seat].score, "pt", "pt"));
}

/** How the score adds up. Light joins it in the last round, when it is no longer only for spending. */
export function sum({ state, options, result }, seat) {
  const { tokens, light, score } = state.players[seat];
  const fromLight = Math.floor(light / LIGHT_PER_POINT);
  const terms = [
    tokens.length > 0 && `${score} ${say("from", "pour")} ${count(tokens.length, "token", "jeton")}`,
  ];
  if (options.light_scores && result) {
    terms.push(
      say(`${fromLight} for ${light} light left`, `${fromLight} pour ${count(light, "", "lumière")}`),
    );
  } else if (options.light_scores && state.round === state.rounds) {
    terms.push(say(`${fromLight} if this light is kept`, `${fromLight} si cette lumière est gardée`));
  }
  const text = terms.filter(Boolean).join(" + ");
  return text && h("small.sum", { title: tokens.join(" + ") }, text);
}

/** What its trees would earn at the next sunrise, as the board and its light now stand. */
export function income({ state, result }, seat) {
  if (result || state.round === state.rounds) return null;
  const earned = state.board
    .filter(({ owner }) => owner === seat)
    .reduce((total, piece) => total + lightOf(state, piece, state.next_shadow_direction), 0);
  const kept = Math.min(earned, MOST_LIGHT - state.players[seat].light);
  const lost = earned - kept;
  return h(
    "small.coming",
    say(`+${kept} next round`, `+${kept} à la prochaine manche`),
    lost > 0 &&
      h("em", say(` (${lost} lost: ${MOST_LIGHT} at most)`, ` (${lost} en trop : ${MOST_LIGHT} au plus)`)),
  );
}
