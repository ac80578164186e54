// Asking for a game's analysis, and finding one's way in it.

import { get, post } from "../client/api.js";
import { amount, say } from "../kit/words.js";

export const VERDICTS = {
  best: say("Best move", "Meilleur coup"),
  fine: say("Fine", "Correct"),
  mistake: say("Mistake", "Erreur"),
  blunder: say("Blunder", "Gaffe"),
};

export class Analysis {
  /** The server's latest answer, or null until it has been asked. */
  report = null;
  asking = false;
  refusal = null;
  mistakes = [];
  #bySeq = new Map();

  constructor(game, token, redraw) {
    Object.assign(this, { path: `/v1/games/${game.id}/analysis`, token, redraw });
  }

  get ready() {
    return this.report?.status === "ready";
  }

  async ask() {
    const { path, token } = this;
    Object.assign(this, { asking: true, refusal: null });
    this.redraw();
    try {
      // A visitor who may not ask for one may still read the one that a player asked for.
      this.report = await post(path, {}, { token }).catch((problem) => this.#readInstead(problem));
      while (this.report.status === "pending") {
        this.redraw();
        this.report = await get(path, { token, query: { wait: 1 } });
      }
      if (!this.ready) this.refusal = say("The analysis failed.", "L’analyse a échoué.");
    } catch (problem) {
      this.refusal = problem.message;
    }
    const moves = this.report?.moves ?? [];
    this.#bySeq = new Map(moves.map((move) => [move.seq, move]));
    this.mistakes = moves.filter(isMistake);
    this.asking = false;
    this.redraw();
  }

  async #readInstead(problem) {
    if (problem.status !== 401) throw problem;
    return get(this.path, { token: this.token }).catch((missing) => {
      if (missing.status !== 404) throw missing;
      throw new Error(
        say(
          "On this server, one of the game’s players must ask for the analysis first.",
          "Sur ce serveur, l’analyse doit d’abord être demandée par l’un des joueurs.",
        ),
      );
    });
  }

  /** The move that was made on the table at `version`, if one was. */
  moveAfter(version) {
    return this.#bySeq.get(version + 1);
  }

  /** A loss or a lead with its unit. */
  amount(value, digits) {
    return amount(value, this.report.unit, digits);
  }
}

export function isMistake({ verdict }) {
  return verdict === "mistake" || verdict === "blunder";
}
