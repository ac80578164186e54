// Photosynthesis: choose one of your pieces, then what to do with it.

import { button } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { findMove, matching } from "../../kit/moves.js";
import { say } from "../../kit/words.js";
import { forest } from "./forest.js";
import { cellsIn, HEIGHTS, pieceAt, sameCell } from "./hexes.js";
import { piles, seatPanels } from "./panels.js";
import { lightCost } from "./pieces.js";
import { rules } from "./rules.js";

const COLLECT_COST = 4;

/** All that the chosen piece can do, or else why it cannot plant. */
function choices({ game, seat, moves }, { cell, piece }) {
  const tend =
    (findMove(moves, { type: "grow", cell }) && say("Grow it", "Faites-la grandir")) ||
    (findMove(moves, { type: "collect", cell }) && say("Collect it", "Récoltez-la"));
  if (findMove(moves, { type: "plant", from: cell })) {
    return tend
      ? tend + say(", or plant on a marked hex (1 light).", ", ou semez sur un point (1 lumière).")
      : say(
          "Click a marked hex to plant a seed, for 1 light.",
          "Cliquez une case marquée pour semer (1 lumière).",
        );
  }
  if (piece !== "seed" && !game.state.players[seat].available.seed) {
    return tend
      ? tend + say(", or buy a seed to plant.", ", ou achetez une graine à semer.")
      : say("To plant from here, buy a seed first.", "Pour semer d’ici, achetez d’abord une graine.");
  }
  return tend
    ? tend + say(", or choose another piece.", ", ou choisissez une autre pièce.")
    : say("This piece can do nothing now.", "Cette pièce ne peut rien faire pour l’instant.");
}

class Board {
  chosen = null;
  showsNextRound = false;

  constructor(table) {
    this.table = table;
  }

  set(changes) {
    Object.assign(this, changes);
    this.table.redraw();
  }

  play = async (move) => {
    if ((await this.table.play(move)) && move.type !== "buy") this.set({ chosen: null });
  };

  /** The chosen piece, as long as it is this seat's to move. */
  #piece({ game, seat, moves }) {
    const piece = this.chosen && moves.length > 0 && pieceAt(game.state, this.chosen);
    return piece && piece.owner === seat ? piece : null;
  }

  prompt(scene) {
    const { moves } = scene;
    if (!moves.length) return null;
    if (findMove(moves, { type: "place" }))
      return say("Put a small tree on the edge.", "Posez un petit arbre en lisière.");
    if (moves.length === 1)
      return say("Nothing more to do: end your turn.", "Plus rien à faire : finissez le tour.");
    const piece = this.#piece(scene);
    if (!piece)
      return say("Choose one of your pieces, or buy one.", "Choisissez une de vos pièces, ou achetez-en.");
    return choices(scene, piece);
  }

  canShow({ move }) {
    return cellsIn(move).length > 0;
  }

  key(event) {
    if (event.key !== "Escape") return false;
    this.set({ chosen: null });
    return true;
  }

  view(scene) {
    const { game, moves, seat } = scene;
    const piece = this.#piece(scene);
    const targets = piece
      ? matching(moves, { type: "plant", from: piece.cell })
      : matching(moves, { type: "place" });
    const mayChoose = (cell) =>
      game.state.round > 0 && moves.length > 0 && pieceAt(game.state, cell)?.owner === seat;
    const actionAt = (cell) => {
      const move = targets.find((each) => sameCell(each.to ?? each.cell, cell));
      if (move) return { move, run: () => this.play(move) };
      if (mayChoose(cell))
        return { run: () => this.set({ chosen: sameCell(cell, piece?.cell) ? null : cell }) };
      return null;
    };
    return h(
      "div.photosynthesis",
      h(
        "div.clearing",
        this.#sky(game.state),
        forest(scene, { chosen: piece?.cell, actionAt, showsNextRound: this.showsNextRound }),
        scene.live && seat !== null && game.status === "running" && this.#actions(scene, piece),
      ),
      h("div.supplies", seatPanels(scene, this.play), piles(game.state)),
    );
  }

  #sky({ round, rounds }) {
    const choice = (label, showsNextRound) =>
      button(label, () => this.set({ showsNextRound }), {
        "aria-pressed": this.showsNextRound === showsNextRound,
      });
    const shadows = say("Shadows", "Ombres");
    return h(
      "div.sky",
      h(
        "h2",
        round
          ? [say("Round ", "Manche "), round, h("small", ` / ${rounds}`)]
          : say("Set-up", "Mise en place"),
      ),
      round > 0 &&
        round < rounds &&
        h(
          "div.switch",
          { role: "group", "aria-label": shadows },
          h("small", shadows),
          choice(say("Now", "Actuelles"), false),
          choice(say("Next round", "Suivantes"), true),
        ),
    );
  }

  #actions({ moves }, piece) {
    const end = findMove(moves, { type: "end_turn" });
    return h(
      "div.actions",
      piece && this.#tend(moves, piece),
      button(say("End turn", "Finir le tour"), () => this.play(end), {
        key: "end",
        enabled: Boolean(end),
        class: { primary: moves.length === 1 },
      }),
    );
  }

  /** A move that is not legal can still be tried, so that the server says why. */
  #tend(moves, { cell, piece }) {
    const [type, label, cost] =
      piece === "large"
        ? ["collect", say("Collect", "Récolter"), COLLECT_COST]
        : ["grow", say("Grow", "Grandir"), HEIGHTS[piece] + 1];
    const legal = Boolean(findMove(moves, { type, cell }));
    return button([label, lightCost(cost)], () => this.play({ type, cell }), {
      key: "tend",
      class: { primary: legal, barred: !legal },
    });
  }
}

export default {
  tagline: say(
    "Grow a forest under a circling sun, and keep out of the shade.",
    "Faites pousser une forêt sous un soleil qui tourne, loin de l’ombre.",
  ),
  names: say(["Oak", "Spruce", "Cherry", "Poplar"], ["Chêne", "Épicéa", "Cerisier", "Peuplier"]),
  paceMs: 700,
  options: {
    revolutions: {
      label: say("Length", "Durée"),
      values: { 3: say("18 rounds", "18 manches"), 4: say("24 rounds (advanced)", "24 manches (avancé)") },
    },
    shade_blocks: {
      label: say("Shadows that stop growing and planting", "Ombres qui empêchent de pousser et de semer"),
      values: {
        none: say("None", "Aucune"),
        opponents: say("Those of opponents’ trees", "Celles des arbres adverses"),
        unlit: say("Those of any tree as high", "Celles de tout arbre aussi haut"),
      },
    },
    corner_start: { label: say("First trees may stand on corners", "Premiers arbres permis dans les coins") },
    light_scores: { label: say("Light left at the end scores", "La lumière restante rapporte des points") },
    tie_break: {
      label: say("A tie", "En cas d’égalité"),
      values: {
        shared: say("Is shared", "Victoire partagée"),
        pieces: say("Goes to the most pieces", "Le plus de pièces l’emporte"),
      },
    },
  },
  scoreMeans: say("With the final count, as it stands", "Avec le décompte final, en l’état"),
  rules,
  help: [
    say(
      "Click one of your pieces, then Grow or Collect, or a marked hex to plant there. A piece must be ready before it can go on the board: buy more from your store. The number on a tree is its height. Grey hexes are in shadow, and the pale sun is next round’s.",
      "Cliquez une de vos pièces, puis Grandir ou Récolter, ou une case marquée pour y semer. Seule une pièce prête peut aller sur le plateau : achetez-en dans votre réserve. Le chiffre d’un arbre est sa hauteur. Les cases grises sont à l’ombre, et le soleil pâle est celui de la manche suivante.",
    ),
    say(
      "In a player’s panel, ×2 is how many of a piece are ready, and the small figures under it are its prices in the store. Point at a line of the log, or tap it, to light the hexes that it names.",
      "Dans le panneau d’un joueur, ×2 est le nombre de pièces prêtes, et les petits chiffres dessous sont leurs prix dans la réserve. Survolez ou touchez une ligne du journal pour éclairer les cases qu’elle nomme.",
    ),
  ],
  keys: [
    ["← ↑ → ↓", say("Move over the forest", "Parcourir la forêt")],
    [say("Enter", "Entrée"), say("Choose a hex", "Choisir une case")],
    [say("Esc", "Échap"), say("Let go of the piece", "Relâcher la pièce")],
  ],
  board: (table) => new Board(table),
};
