// The cards that the powers share: crises, global projects and challenges.

import { pressable } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { count, join, say, wordsOf } from "../../kit/words.js";
import { COUNTS, INITIALS, POWERS, phrase, signed } from "./names.js";
import { amount, influence, symbol, tagSymbol } from "./symbols.js";

export function world(board, scene) {
  const { state } = scene.game;
  const hidden = state.face_down_crises;
  return h(
    "section.world",
    { "aria-label": say("Crises and global projects", "Crises et projets mondiaux") },
    state.crises.map((each) => crisis(board, scene, each)),
    hidden > 0 &&
      h(
        "div.unknown",
        { role: "img", "aria-label": `${hidden} ${COUNTS.face_down_crises}`, title: COUNTS.face_down_crises },
        symbol("face_down_crises"),
        h("b", `×${hidden}`),
      ),
    state.global_projects.map((each) => globalProject(board, scene, each)),
  );
}

export function challenges(board, scene) {
  const title = say("Challenges", "Défis");
  const tiles = scene.game.state.challenges.map((each) => challenge(board, scene, each));
  return tiles.length > 0 && h("section.world.challenges", { "aria-label": title }, h("h3", title), tiles);
}

/** The global projects to choose between. It comes into sight for the seat that must choose. */
export function offer({ cards, draft }, { game: { state }, moves, hint }) {
  const choice = (id) => {
    const fields = { type: "keep", project: id };
    const props = {
      key: id,
      class: { ready: moves.length > 0, hinted: hint?.project === id },
      "data-card": id,
      "aria-pressed": draft.holds(fields),
      ...pressable(cards.label(state, id), draft.opener(fields)),
    };
    return h(
      "div.tile.global",
      props,
      h("header", cards.name(id)),
      h("div.effects", influence(state, cards.get(id).influence)),
      h("p", cards.text(state, id)),
    );
  };
  const chooser = POWERS[state.players[state.chooser].power];
  const title = say(`Global project: ${chooser} to choose`, `Projet mondial, au choix de : ${chooser}`);
  return h(
    "section.offer.panel",
    {
      "aria-label": title,
      onmount: (element) => moves.length > 0 && element.scrollIntoView({ block: "nearest" }),
    },
    h("h3", title),
    h("div", state.offer.map(choice)),
  );
}

function crisis(board, { game: { state }, hint }, { card, under, places, threats, tied }) {
  const { severity, softened_by: softeners = [] } = board.cards.get(card);
  const power = (seat) => POWERS[state.players[seat].power];
  const threat = ({ seat, changes }) => {
    const harms = Object.entries(changes).map(([what, by]) => amount(signed(by), what));
    return h(
      `span.threat.seat-${seat}`,
      INITIALS[state.players[seat].power],
      " ",
      harms.length > 0 ? harms : "✓",
    );
  };
  const lot = say("One of these, by lot", "L’un d’eux, au sort");
  return tile(board, state, {
    card,
    kind: "crisis",
    action: board.draft.sequel({ type: "mitigate", crisis: card }),
    hinted: hint?.crisis === card,
    badge: h(
      "span.severity",
      { title: say("Severity", "Gravité") },
      h("small", say("severity ", "gravité ")),
      severity,
      softeners.length > 0 && " − ",
      softeners.map((kind) => symbol(kind)),
    ),
    body: [threats.map(threat), tied && h("i", lot)],
    notes: [tied && lot, ...threats.map(({ seat, text }) => `${power(seat)} — ${wordsOf(text)}`)],
    under,
    places,
  });
}

function globalProject({ cards, draft }, { game: { state }, hint }, { card, under, places, complete }) {
  return tile({ cards }, state, {
    card,
    kind: complete ? "global.complete" : "global",
    action: draft.detail("replacing", card) ?? draft.sequel({ type: "contribute", project: card }),
    hinted: [hint?.project, hint?.replacing].includes(card),
    body: influence(state, cards.get(card).influence),
    notes: [complete && say("Complete", "Achevé")],
    under,
    places,
  });
}

function challenge(board, { game: { state } }, { card, seats }) {
  const { colour, influence: effects } = board.cards.get(card);
  const whom = join(seats.map((seat) => POWERS[state.players[seat].power]));
  return tile(board, state, {
    card,
    kind: `challenge.${colour}`,
    body: [influence(state, effects), seats.length < state.players.length && h("i", whom)],
    notes: [whom],
  });
}

/** A shared card in brief. Pressing it makes the move that it is a target for, or else shows its whole text. */
function tile({ cards }, state, { card, kind, action, hinted, badge, body, notes, under = [], places = 0 }) {
  const filled = places > 0 && `${under.length} / ${count(places, "card", "carte")}`;
  const lines = [cards.text(state, card), ...notes, filled].filter(Boolean);
  const read = () =>
    openDialog(cards.name(card), () =>
      h(
        "div.rules",
        lines.map((line) => h("p", line)),
      ),
    );
  return h(
    `div.tile.${kind}`,
    {
      key: card,
      class: { target: action, hinted },
      title: lines.join("\n"),
      "data-card": card,
      ...pressable(phrase(cards.name(card), lines), action ?? read),
    },
    h("header", h("span.name", cards.name(card)), badge),
    h("div.effects", body),
    places > 0 && slots(state, cards.get(card).asks, under.length, places),
  );
}

function slots(state, { tags = [] }, filled, places) {
  return h(
    "footer",
    h(
      "span.slots",
      Array.from({ length: places }, (_, index) => h("i", { class: { filled: index < filled } })),
    ),
    filled === places ? "✓" : tags.map((tag) => tagSymbol(state, tag)),
  );
}
