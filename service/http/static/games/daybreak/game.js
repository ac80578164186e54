// Daybreak: pick a card, then where it goes; or use the card on top of a stack.

import { arrowKeys } from "../../kit/controls.js";
import { confirmThen } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { findMove } from "../../kit/moves.js";
import { Bookmark, isPlaying, withRecap } from "../../kit/recap.js";
import { count, say } from "../../kit/words.js";
import { Action } from "./actions.js";
import { Cards } from "./cards.js";
import { Draft } from "./draft.js";
import { ENDINGS, POWERS } from "./names.js";
import { options } from "./options.js";
import { planet } from "./planet.js";
import { counts, powerTabs } from "./powers.js";
import { roundEnd } from "./round-end.js";
import { rules } from "./rules.js";
import { hand, stacks } from "./stacks.js";
import { challenges, offer, world } from "./world.js";

const DETAILS = {
  to: say("Choose the power to help.", "Choisissez la puissance à aider."),
  replacing: say("Choose the project that it replaces.", "Choisissez le projet qu’il remplace."),
};

function whichKind({ players }, seat, { stack }, moves) {
  const { kind } = findMove(moves, { type: "use", stack });
  return kind in players[seat].emissions
    ? say("Choose an emission on your board.", "Choisissez une émission sur votre plateau.")
    : say("Choose a resilience on your board.", "Choisissez une résilience sur votre plateau.");
}

function asking({ ask, left, to }, players) {
  const cards = count(left, "card", "carte");
  const ally = POWERS[players[to]?.power];
  return {
    pay: say(`Discard ${cards} to pay.`, `Défaussez ${cards} pour payer.`),
    discard: say(`A crisis: discard ${cards}.`, `Une crise : défaussez ${cards}.`),
    give: say(`Give ${cards} to ${ally}.`, `Donnez ${cards} (${ally}).`),
    recover: say(`Take back ${cards} from the stack.`, `Reprenez ${cards} de la pile.`),
    lose: say(`A crisis: give up ${left} resilience.`, `Une crise : cédez ${left} de résilience.`),
  }[ask];
}

class Board {
  /** The power whose board the viewer has asked to see. */
  #visited = null;
  #occasion;
  #element;
  /** Whether the account of a round's end lies over the table. */
  #waits = false;

  constructor(table) {
    this.table = table;
    this.cards = new Cards(table.pack);
    this.bookmark = new Bookmark(table);
    this.draft = new Draft(
      table,
      () => this.#lookAtTargets(),
      (...asked) => this.confirm(...asked),
    );
  }

  /** A detail or a question has a few targets, so the focus goes there. A card has many, mostly stacks. */
  #lookAtTargets() {
    if (this.draft.wanted || this.draft.picked || !this.draft.fields)
      this.#element.querySelector(".target")?.focus();
    else this.#element.querySelector(".stacks").scrollIntoView({ block: "nearest" });
  }

  /** Ask before an action. A clock may end the round meanwhile, so the answer counts only for this one. */
  confirm(question, answer, action) {
    const occasion = this.#occasion;
    confirmThen(question, answer, () => occasion === this.#occasion && action());
  }

  show(seat) {
    this.#visited = seat;
    this.table.redraw();
  }

  prompt({ game: { state }, seat, moves }) {
    if (this.#waits) return say("See how the round ended.", "Voyez comment la manche s’est finie.");
    if (!moves.length) return null;
    const question = this.draft.question ?? state.players[seat].question;
    const { wanted, fields } = this.draft;
    if (question) return asking(question, state.players);
    if (wanted === "kind") return whichKind(state, seat, fields, moves);
    if (wanted) return DETAILS[wanted];
    if (state.offer.length > 0) return say("Choose a global project.", "Choisissez un projet mondial.");
    if (fields) return say("Choose where the card goes.", "Choisissez où va la carte.");
    return moves.length > 1
      ? say("Use a stack, or pick a card.", "Utilisez une pile, ou prenez une carte.")
      : say("Nothing more to do.", "Plus rien à faire.");
  }

  key(event) {
    if (this.#waits && event.key === "Enter") {
      document.querySelector(".recap .primary").click();
      return true;
    }
    if (event.key !== "Escape") return false;
    this.draft.drop();
    return true;
  }

  view(scene) {
    const { state } = scene.game;
    this.#follow(scene);
    const shown = this.#visited ?? scene.seat ?? 0;
    const onmount = (element) => {
      this.#element = element;
    };
    const recap = roundEnd(this, scene);
    this.#waits = Boolean(recap) && isPlaying(scene);
    const table = h(
      "div.daybreak",
      { onmount, onkeydown: arrowKeys },
      h(
        "div.desk",
        state.offer.length > 0 && offer(this, scene),
        world(this, scene),
        powerTabs(this, scene, shown),
        h(
          "section.mat",
          { class: { [`seat-${shown}`]: true }, "aria-label": POWERS[state.players[shown].power] },
          counts(this, scene, shown),
          stacks(this, scene, shown),
        ),
        hand(this, scene, shown),
        challenges(this, scene),
      ),
      planet(scene, this.table.pack),
    );
    return withRecap(recap, this.#waits, table);
  }

  /** A new round or a question brings players back to their own board. Another seat's move never does. */
  #follow({ game: { state }, seat, moves, live }) {
    const occasion =
      live && seat !== null ? `${seat} ${state.round} ${state.players[seat].question?.ask}` : seat;
    if (occasion !== this.#occasion) {
      this.#visited = null;
      this.draft.clear();
    }
    this.#occasion = occasion;
    this.draft.follow(moves, (stack) => new Action(this.cards, state, seat, stack));
  }
}

export default {
  tagline: say(
    "Join the world’s powers, and stop the planet warming in time.",
    "Unissez les puissances du monde pour arrêter le réchauffement à temps.",
  ),
  paceMs: 900,
  endings: ENDINGS,
  scoreMeans: say("The fall in net emissions", "La baisse des émissions nettes"),
  options,
  rules,
  help: [
    say(
      "Click the card on top of a stack to use it. Click a card in your hand, then where it goes: on top of a stack, under it for its tags, or on a crisis or global project that lights up. Click Done when you have finished.",
      "Cliquez la carte au sommet d’une pile pour l’utiliser. Cliquez une carte de votre main, puis sa destination : sur une pile, dessous pour ses symboles, ou sur une crise ou un projet mondial qui s’éclaire. Cliquez Terminé quand vous avez fini.",
    ),
    say(
      "Click a power to see its board and hand, and a crisis, a global project or a track to read it. Round symbols are tags. A crisis shows what it would do to each power, in that power’s colour. A global project helps only once its dashed places are filled with cards. The pale part of the thermometer is this round’s forecast.",
      "Cliquez une puissance pour voir son plateau et sa main, et une crise, un projet mondial ou une piste pour les lire. Les symboles ronds sont ceux des piles. Une crise montre ce qu’elle ferait à chaque puissance, dans sa couleur. Un projet mondial n’agit qu’une fois ses emplacements en pointillé remplis de cartes. La partie pâle du thermomètre est la prévision de la manche.",
    ),
  ],
  keys: [
    ["← ↑ → ↓", say("Move over the table", "Parcourir la table")],
    [say("Enter", "Entrée"), say("Choose", "Choisir")],
    [
      say("Esc", "Échap"),
      say("Put the card back, or cancel the action", "Reposer la carte, ou annuler l’action"),
    ],
  ],
  board: (table) => new Board(table),
};
