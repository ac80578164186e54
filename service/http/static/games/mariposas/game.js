// Mariposas: play a card, choose a butterfly, then the space where it lands.

import { button } from "../../kit/controls.js";
import { confirmThen } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { findMove, matching } from "../../kit/moves.js";
import { Bookmark } from "../../kit/recap.js";
import { count, say } from "../../kit/words.js";
import { Box } from "./box.js";
import { almanac, seasons } from "./goals.js";
import { labelOf } from "./labels.js";
import { map, spacesIn } from "./map.js";
import { rules } from "./rules.js";
import { seatPanels } from "./seats.js";
import { seasonSummary } from "./summary.js";
import { tray } from "./tray.js";

class Board {
  /** The butterfly last pointed at. */
  chosen = null;
  /** A card that needs a second choice: what it acts as, or which flight it lengthens. */
  held = null;
  /** The flowers picked for breeding, by their place in the tray. */
  payment = null;
  goalLine = null;
  zoomed = matchMedia("(width < 40rem)").matches;
  #decision;
  #season;

  constructor(table) {
    this.table = table;
    this.box = new Box(table.pack);
    this.bookmark = new Bookmark(table);
  }

  set(changes) {
    Object.assign(this, changes);
    this.table.redraw();
  }

  play = (move) => this.table.play(move);

  /** Ask before a move. A clock may run out meanwhile, so the answer counts only for this decision. */
  confirm(question, answer, move) {
    const decision = this.#decision;
    confirmThen(question, answer, () => decision === this.#decision && this.play(move));
  }

  /** The butterfly whose reach is shown: the chosen one, or the only one that can fly. */
  flyer({ moves }) {
    const able = new Set(matching(moves, { type: "fly" }).map(({ butterfly }) => butterfly));
    if (able.size === 1) return [...able][0];
    return able.has(this.chosen) ? this.chosen : null;
  }

  /** What pointing at one of the viewer's butterflies does, if anything. */
  chooser({ moves }, butterfly) {
    const move = moves.find((each) => each.butterfly === butterfly);
    if (move?.type === "choose_butterfly") return () => this.play(move);
    return move && (() => this.set({ chosen: this.chosen === butterfly ? null : butterfly }));
  }

  prompt(scene) {
    const { game, moves, seat } = scene;
    if (!moves.length) return null;
    const { turn, players } = game.state;
    switch (turn.step) {
      case "card":
        return this.held
          ? say("Choose the card that it acts as.", "Choisissez la carte qu’elle imite.")
          : say("Play a card.", "Jouez une carte.");
      case "flight":
        if (this.held) return say("Choose the flight to lengthen.", "Choisissez le vol à allonger.");
        return this.flyer(scene) === null
          ? say("Choose one of your butterflies.", "Choisissez un de vos papillons.")
          : say("Choose where it lands.", "Choisissez où il se pose.");
      case "flower":
        return (
          say("Take ", "Prenez ") +
          count(turn.flowers_owed, "flower", "fleur") +
          say(" of your choice.", " au choix.")
        );
      case "forage":
        return say("Take the flower of a neighbouring space.", "Butinez la fleur d’une case voisine.");
      case "breed": {
        const parent = players[seat].butterflies.find(({ id }) => id === turn.landed);
        const { alike, any } = this.box.pack.generations[parent.generation - 1];
        return say(
          `Milkweed! Breed for ${alike} flowers alike, or any ${any}.`,
          `Une asclépiade ! Pondez pour ${alike} fleurs identiques, ou ${any} au choix.`,
        );
      }
      default:
        return say(
          "Choose where your free butterfly hatches.",
          "Choisissez où éclot votre papillon gratuit.",
        );
    }
  }

  label(move, scene) {
    return labelOf(this.box, scene, move);
  }

  canShow(event) {
    return spacesIn(event).length > 0;
  }

  key(event) {
    if (event.key !== "Escape") return false;
    this.set({ chosen: null, held: null, goalLine: null });
    return true;
  }

  view(scene) {
    this.#forgetOldChoices(scene);
    const { game, seat } = scene;
    const { box, zoomed } = this;
    const chosen = this.flyer(scene);
    const targets = this.#targets(scene, chosen);
    const choice = {
      chosen,
      targets,
      zoomed,
      chooser: (butterfly) => this.chooser(scene, butterfly),
      goalLine: this.#shownLine(game.state),
      watched: this.#watched(scene, chosen, targets),
      play: this.play,
    };
    const zoom = zoomed ? say("Whole map", "Toute la carte") : say("Zoom in", "Agrandir");
    return h(
      "div.mariposas",
      h(
        "div.migration",
        h("div.atlas", { class: { zoomed } }, map(box, scene, choice)),
        seat !== null && game.status === "running" && tray(this, scene),
        button([zoomed ? "−" : "+", h("small", zoom)], () => this.set({ zoomed: !zoomed }), {
          class: { zoom: true },
          title: zoom,
          "aria-label": zoom,
        }),
      ),
      h(
        "div.margin",
        seasonSummary(box, scene, this.bookmark),
        seasons(box, scene, this.goalLine, (goalLine) => this.set({ goalLine })),
        seatPanels(box, scene),
        almanac(box, scene),
      ),
    );
  }

  /** A choice half made belongs to one decision, a chosen butterfly to one turn, and a goal to one season. */
  #forgetOldChoices({ game, seat, moves }) {
    const decision = `${seat} ${game.you?.decision}`;
    if (decision !== this.#decision) Object.assign(this, { held: null, payment: null });
    if (findMove(moves, { type: "play" })) this.chosen = null;
    if (game.state.season !== this.#season) this.goalLine = null;
    this.#decision = decision;
    this.#season = game.state.season;
  }

  #targets({ moves }, chosen) {
    const onMap = moves.filter((move) => move.space || (move.to && move.butterfly === chosen));
    return new Map(onMap.map((move) => [move.to ?? move.space, move]));
  }

  #shownLine({ goals }) {
    const line = goals.find(({ season }) => season === this.goalLine?.season)?.lines[this.goalLine.index];
    return line?.spaces && { ...line, ...this.goalLine };
  }

  /** Where the action is: at the butterfly in use, or else at the newest of the seat that is playing. */
  #watched({ game, seat, pointed }, chosen, targets) {
    if (pointed) return spacesIn(pointed).at(-1);
    const { turn, players } = game.state;
    if (turn?.step === "hatch" && targets.size > 0) return [...targets.keys()][0];
    const { butterflies } = players[turn?.seat ?? seat ?? 0];
    return (butterflies.find(({ id }) => id === (chosen ?? turn?.landed)) ?? butterflies.at(-1))?.space;
  }
}

export default {
  tagline: say(
    "Lead four generations of monarchs north, and home again.",
    "Menez quatre générations de monarques vers le nord, puis au bercail.",
  ),
  firstSeat: "random",
  paceMs: 700,
  scoreMeans: say("With the final count, as it stands", "Avec le décompte final, en l’état"),
  rules,
  help: [
    say(
      "Play a card, then click one of your butterflies and one of the bright spaces. Milkweed is the green disc on a corner: a butterfly that lands on any of the three spaces around it may breed.",
      "Jouez une carte, puis cliquez un de vos papillons et une des cases éclairées. L’asclépiade est le disque vert sur un coin : un papillon qui se pose sur l’une des trois cases voisines peut pondre.",
    ),
    say(
      "The + on the map zooms in. Dashed lines border the areas of this season’s goal. Click a line of a goal to colour the spaces that it counts. The number on a butterfly is its generation, and the dots in a seat’s panel are its markers in reserve.",
      "Le + de la carte l’agrandit. Les pointillés bordent les zones de l’objectif de la saison. Cliquez une ligne d’un objectif pour colorer les cases qu’elle compte. Le chiffre d’un papillon est sa génération, et les points du panneau d’un joueur sont ses pions en réserve.",
    ),
    say(
      "Point at a line of the log, or tap it, to light the spaces that it names.",
      "Survolez ou touchez une ligne du journal pour éclairer les cases qu’elle nomme.",
    ),
  ],
  keys: [
    ["Tab", say("Go to a card, a butterfly or the map", "Aller à une carte, à un papillon ou au plateau")],
    ["← ↑ → ↓", say("Move over the map", "Parcourir le plateau")],
    [say("Enter", "Entrée"), say("Choose", "Choisir")],
    [say("Esc", "Échap"), say("Let go of the butterfly or card", "Relâcher le papillon ou la carte")],
  ],
  board: (table) => new Board(table),
};
