// The powers side by side, and the counts on the board of one of them.

import { pressable } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { findMove } from "../../kit/moves.js";
import { nameOf, nameplate } from "../../kit/seats.js";
import { say } from "../../kit/words.js";
import { COUNTS, POWERS, phrase, signed } from "./names.js";
import { amount, symbol } from "./symbols.js";

/** Pressing a power shows its board, or names it for an action that helps another. */
export function powerTabs(board, { game, hint }, shown) {
  const { players, phase, ending } = game.state;
  const tab = (player, seat) => {
    const help = board.draft.detail("to", seat);
    const done = player.done && phase === "local" && !ending;
    const status = done ? say("✓ done", "✓ fini") : game.to_move.includes(seat) && say("playing", "joue");
    const label = phrase(
      help ? say(`Help ${POWERS[player.power]}`, `Aider ${POWERS[player.power]}`) : POWERS[player.power],
      nameOf(game, seat),
      status,
      say(`emits ${player.emitting}`, `émet ${player.emitting}`),
      `${player.communities_in_crisis} ${COUNTS.communities_in_crisis}`,
    );
    return h(
      `div.power.seat-${seat}`,
      {
        class: { target: help, hinted: help && hint?.to === seat },
        "aria-pressed": seat === shown,
        ...pressable(label, help ?? (() => board.show(seat))),
      },
      h("div", h("h3", POWERS[player.power]), status && h("small.progress", { class: { done } }, status)),
      h(
        "div",
        nameplate(game, seat),
        h(
          "span.totals",
          amount(player.emitting, "recent_emissions"),
          amount(player.communities_in_crisis, "communities_in_crisis"),
        ),
      ),
    );
  };
  return h("div.powers", { role: "group", "aria-label": say("Powers", "Puissances") }, players.map(tab));
}

export function counts(board, scene, shown) {
  const { state } = scene.game;
  const player = state.players[shown];
  const own = shown === scene.seat;
  const token = ([what, number]) => {
    const lose = { type: "lose", resilience: what };
    const action = own && (board.draft.detail("kind", what) ?? board.draft.opener(lose));
    const label = `${COUNTS[what]}${say(": ", " : ")}${number}`;
    const hinted = action && [scene.hint?.kind, scene.hint?.resilience].includes(what);
    return h(
      "span.token",
      {
        key: what,
        class: { target: action, none: !number, hinted },
        "data-count": what,
        ...(action ? pressable(label, action) : { role: "img", "aria-label": label }),
      },
      symbol(what),
      h("b", { key: number }, number),
    );
  };
  const passing = ["shelter", "extra_uses"]
    .map((what) => [what, player[what]])
    .filter(([, number]) => number > 0);
  const losing = own && findMove(scene.moves, { type: "lose" });
  return h(
    "div.counts",
    energy(player),
    group(say("Emissions", "Émissions"), Object.entries(player.emissions).map(token)),
    group(say("Resilience", "Résilience"), [
      [...Object.entries(player.resilience), ...passing].map(token),
      losing && h("span", { onmount: (mark) => mark.scrollIntoView({ block: "center" }) }),
    ]),
    communities(player, state.losing_communities),
  );
}

function group(title, content) {
  return h("div.group", h("h4", title), h("div", content));
}

/** A cell for each unit of energy, and an empty one for each unit of demand that is not met. */
function energy({ demand, growth, dirty_energy: dirty, clean_energy: clean, unmet_demand: unmet }) {
  const kinds = [
    ...Array(clean).fill("of-clean_energy"),
    ...Array(dirty).fill("of-dirty_energy"),
    ...Array(unmet).fill("unmet"),
  ];
  const trend = say(`${signed(growth)} a round`, `${signed(growth)} par manche`);
  return h(
    "div.group.energy",
    h("h4", say("Energy", "Énergie"), unmet > 0 && h("b.short", say(`${unmet} short`, `manque ${unmet}`))),
    h(
      "p",
      amount(clean, "clean_energy"),
      amount(dirty, "dirty_energy"),
      "/",
      amount(demand, "demand"),
      h("small", trend),
    ),
    h(
      "span.cells",
      { "aria-hidden": true },
      kinds.map((kind, index) => h(`i.${kind}`, { class: { spare: index >= demand } })),
    ),
  );
}

function communities({ communities_in_crisis: number }, fatal) {
  return h(
    "div.group.communities",
    h("h4", say("In crisis", "En crise")),
    h("p", amount(`${number}/${fatal}`, "communities_in_crisis")),
    h(
      "span.cells",
      { "aria-hidden": true },
      Array.from({ length: fatal }, (_, index) =>
        h("i", { class: { "of-communities_in_crisis": index < number } }),
      ),
    ),
  );
}
