// A power's five stacks, and its hand.

import { button, pressable } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { fromLast, standing } from "../../kit/events.js";
import { findMove } from "../../kit/moves.js";
import { count, say, wordsOf } from "../../kit/words.js";
import { Action } from "./actions.js";
import { POWERS, phrase, signed } from "./names.js";
import { amount, tagSymbol } from "./symbols.js";

const OBSTACLES = {
  tags: say("Needs more tags", "Trop peu de symboles"),
  limit: say("Used", "Utilisée"),
  cost: say("Too few cards", "Trop chère"),
  alone: say("Needs an ally", "Il faut un allié"),
};

export function stacks(board, scene, shown) {
  const stack = (each, index) =>
    h("div.stack", topCard(board, scene, shown, each, index), underside(board, scene, shown, each, index));
  return h("div.stacks", scene.game.state.players[shown].stacks.map(stack));
}

/** Pressing it covers it with the card picked from the hand, or else uses its action. */
function topCard(
  { cards, draft },
  { game: { state }, seat, hint },
  shown,
  { cards: [top], tags, obstacle },
  stack,
) {
  const own = shown === seat;
  const start = own && draft.sequel({ type: "start", stack });
  const use = own && !start && draft.opener({ type: "use", stack });
  const hindrance = state.phase === "local" && OBSTACLES[obstacle];
  const { limit } = cards.get(top).action;
  const uses = limit && `${Object.hasOwn(state.uses, top) ? state.uses[top] : 0}/${limit}`;
  const idle = use && new Action(cards, state, seat, stack).isIdle();
  const offer = idle ? say("No effect now", "Sans effet") : say("Use", "Utiliser");
  const verb = start ? say("Start on top", "Lancer dessus") : use ? offer : hindrance;
  const props = {
    class: {
      target: start,
      ready: use && !idle,
      spent: (hindrance && !start) || idle,
      hinted: own && hint?.stack === stack && hint.type !== "support",
    },
    "aria-pressed": use ? draft.holds({ type: "use", stack }) : null,
    ...pressable(phrase(verb, stackName(stack), cards.label(state, top)), start || use),
  };
  const footer = h("footer", verb, !start && uses && h("small", uses));
  return cards.face(state, top, props, { tags, footer });
}

/** The edges of the covered cards, with the stack's tags. Pressing it slides a card under, or shows them. */
function underside({ cards, draft }, { game: { state }, seat, hint }, shown, { cards: pile, tags }, stack) {
  const support = shown === seat && draft.sequel({ type: "support", stack });
  const verb = support && say("Slide under", "Glisser dessous");
  const totals = Object.entries(tags);
  const label = phrase(
    verb,
    stackName(stack),
    count(pile.length, "card", "carte"),
    totals.map(([tag, number]) => `${number} ${wordsOf(state.tags[tag])}`),
  );
  const spread = () =>
    openDialog(stackName(stack), () =>
      h(
        "div.fanned",
        pile.map((id) => cards.face(state, id)),
      ),
    );
  return h(
    "div.underside",
    {
      class: {
        target: support,
        deep: pile.length > 1,
        hinted: shown === seat && hint?.type === "support" && hint.stack === stack,
      },
      ...pressable(label, support || spread),
    },
    totals.map(([tag, number]) => h("span.amount", h("b", number), tagSymbol(state, tag))),
    verb && h("footer", verb),
  );
}

function stackName(stack) {
  return say(`Stack ${stack + 1}`, `Pile ${stack + 1}`);
}

/** The hand, or the covered cards while one is to be taken back, and the button that ends the phase. */
export function hand(board, scene, shown) {
  const { cards, draft } = board;
  const { game, seat, moves, hint } = scene;
  const { state } = game;
  const { hand: held, stacks: piles, power, unmet_demand: unmet } = state.players[shown];
  const own = shown === seat;
  const question = (own && draft.question) || state.players[shown].question;
  const offered = question?.ask === "recover" ? piles[question.stack].cards.slice(1) : held;
  const card = (id) => {
    const action = own && (draft.picked ? draft.picker(id) : draft.opener({ card: id }));
    return cards.face(state, id, {
      key: id,
      class: { target: action && question, ready: action, hinted: own && hint?.card === id },
      "aria-pressed": action ? (draft.picked?.includes(id) ?? draft.holds({ card: id })) : null,
      ...pressable(cards.label(state, id), action),
    });
  };
  const title = own ? say("Your hand", "Votre main") : `${say("Hand: ", "Main : ")}${POWERS[power]}`;
  const done = findMove(moves, { type: "done" });
  const idle = moves.length === 1 || hint?.type === "done";
  return h(
    "section.dock",
    { "aria-label": title, class: { playing: scene.live && own && moves.length > 0 && !state.offer.length } },
    h(
      "header",
      h("h3", title, h("small", ` ${held.length}`)),
      h("p.cue", { "aria-hidden": true }, board.prompt(scene)),
      done &&
        unmet > 0 &&
        !draft.fields &&
        h(
          "p.warning",
          say("Short of energy ", "Énergie insuffisante "),
          amount(signed(unmet), "communities_in_crisis"),
        ),
      draft.fields && button(say("Cancel", "Annuler"), () => draft.drop(), { key: "cancel" }),
      scene.live &&
        seat !== null &&
        game.status === "running" &&
        button(say("Done", "Terminé"), () => finish(board, scene, done), {
          key: "done",
          // Beside Cancel, it would seem to confirm the move that is being made.
          enabled: Boolean(done) && !draft.fields,
          class: { primary: done && idle },
        }),
    ),
    h("div.held", { key: shown, "data-focus-home": offered.length > 0 }, offered.map(card)),
  );
}

/** Done before anything else gives up the whole round, so it asks first. */
function finish(board, { game, events, seat, moves }, done) {
  const phase = fromLast(standing(events), ({ type }) => type === "phase_began");
  const untouched = phase.length > 0 && !phase.some((event) => event.move && event.seat === seat);
  if (!untouched || moves.length === 1) return board.table.play(done);
  const { round } = game.state;
  board.confirm(
    say(`End round ${round} without playing anything?`, `Finir la manche ${round} sans rien jouer ?`),
    say("End the round", "Finir la manche"),
    () => board.table.play(done),
  );
}
