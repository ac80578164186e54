// The games that this browser plays or hosts, with whose turn it is.

import { get } from "../client/api.js";
import { hasEnded } from "../client/feed.js";
import { forgetGame, savedGame, savedGames, saveGame, summaryOf, tokenOf } from "../client/saved.js";
import { iconButton } from "../kit/controls.js";
import { confirmThen } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { clock } from "../table/clock.js";
import { awaitedAmong, waitingFor } from "../table/status.js";
import { GameList } from "./lists.js";

/** How many games are read beyond those in sight, in case one of them waits for this browser. */
const READ_AHEAD = 18;

export class YourGames extends GameList {
  /** By id, the document from the latest refresh, or null if the server no longer shows the game. */
  #fresh = new Map();

  constructor(shelf, redraw) {
    super(shelf, redraw);
    this.#arrange();
  }

  /** What was saved shows at once, and says nothing of turns. Only the server's latest answer does. */
  async refresh() {
    const open = savedGames().filter(({ id, summary }) => !hasEnded(summary) && this.#fresh.get(id) !== null);
    await Promise.all(open.slice(0, this.shown + READ_AHEAD).map((saved) => this.#read(saved)));
    this.#arrange();
    this.redraw();
  }

  async #read(saved) {
    const { id } = saved;
    try {
      const game = await get(`/v1/games/${id}`, { token: tokenOf(saved) });
      this.#fresh.set(id, game);
      if (savedGame(id).summary) saveGame(id, { summary: summaryOf(game) });
    } catch (problem) {
      if (problem.passing) this.#fresh.delete(id);
      else this.#fresh.set(id, null);
    }
  }

  /** A game that waits for this browser, or is in progress, never drops behind "More" for one that is over. */
  #arrange() {
    const rank = (game) => {
      if (hasEnded(game) || this.#fresh.get(game.id) === null) return 2;
      return this.#isYourTurn(game.id) ? 0 : 1;
    };
    this.games = savedGames()
      .map(({ summary }) => summary)
      .sort((a, b) => rank(a) - rank(b));
  }

  #isYourTurn(id) {
    const game = this.#fresh.get(id);
    return Boolean(game) && awaitedAmong(game, savedGame(id).tokens).length > 0;
  }

  standing(summary) {
    const game = this.#fresh.get(summary.id);
    if (game === null) return h("em", say("No longer available", "N’est plus disponible"));
    if (this.#isYourTurn(summary.id)) {
      const yours = awaitedAmong(game, savedGame(game.id).tokens);
      const [deadline] = yours.flatMap((seat) => game.seats[seat].deadline ?? []).sort();
      return [deadline && clock(deadline), h("em.yours", say("Your turn", "À vous"))];
    }
    return game?.status === "running" ? h("em", waitingFor(game)) : super.standing(summary);
  }

  view() {
    const label = say("Forget", "Oublier");
    const question = say("Forget this game and your seat in it?", "Oublier cette partie et votre place ?");
    const forget = ({ id }) => {
      forgetGame(id);
      this.#arrange();
      this.redraw();
    };
    return this.section(
      say("Your games", "Vos parties"),
      say("The games that you start wait for you here.", "Les parties commencées vous attendent ici."),
      (game) => iconButton("close", label, () => confirmThen(question, label, () => forget(game))),
    );
  }
}
