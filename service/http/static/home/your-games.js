// The unfinished games of this browser's player, and those that it plays or hosts by their own tokens.

import { get } from "../client/api.js";
import { hasEnded } from "../client/feed.js";
import { me, readOwn, sitsIn } from "../client/identity.js";
import { savedGame, savedGames, tokenOf, updateSummary } from "../client/saved.js";
import { findGamesOf } from "../client/search.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { Alerts, CHALLENGE, notifyChoice, setTitle, YOUR_TURN } from "../players/alerts.js";
import { clock } from "../table/clock.js";
import { awaitedAmong, isAwaited, waitingFor } from "../table/status.js";
import { GameList } from "./lists.js";

/** How many games are read beyond those in sight, in case one of them waits for this browser. */
const READ_AHEAD = 18;

export class YourGames extends GameList {
  /** The tab's title and the notifications depend on it. */
  refreshesUnseen = true;
  challenges = [];
  /** The documents of the games in which the player is to move, most urgent first. */
  #turns = [];
  #listed = [];
  /** By id, the document from the latest refresh, or null if the server no longer shows the game. */
  #fresh = new Map();
  #alerts = new Alerts();
  #refreshing = Promise.resolve();

  /** One at a time, so that an older answer never replaces a newer one. */
  refresh() {
    this.#refreshing = this.#refreshing.then(() => this.#refresh()).catch(reportError);
    return this.#refreshing;
  }

  /** What was saved shows at once, and says nothing of turns. Only the server's latest answer does. */
  async #refresh() {
    await Promise.all([this.#readTurns(), document.hidden || this.#readList()]);
    await Promise.all(this.#toRead().map((game) => this.#read(game)));
    const yours = this.games.map(({ id }) => this.#fresh.get(id)).filter((game) => awaitedSeats(game).length);
    const tally = (news, { length }) => length > 0 && (length > 1 ? `${news} (${length})` : news);
    setTitle(tally(YOUR_TURN, yours) || tally(CHALLENGE, this.challenges));
    this.#alerts.update(yours, this.challenges);
    this.redraw();
  }

  async #readTurns() {
    let owed;
    try {
      owed = await readOwn("/turns");
    } catch {
      return;
    }
    for (const [id, game] of this.#fresh) {
      if (game && sitsIn(game) && isAwaited(game)) this.#fresh.delete(id);
    }
    this.#turns = owed?.turns.map(({ data }) => data.game) ?? [];
    this.challenges = owed?.challenges ?? [];
    for (const game of this.#turns) this.#fresh.set(game.id, game);
  }

  async #readList() {
    const find = (status) => findGamesOf(me(), { status }, this.shown + READ_AHEAD);
    this.#listed = (await Promise.all(["running", "waiting"].map(find)).catch(() => [this.#listed])).flat();
  }

  /** The player's own turns are known already, so their other games are read only while in sight. */
  #toRead() {
    const inSight = document.hidden ? 0 : this.shown;
    const matters = (game, index) => index < inSight || !sitsIn(game) || savedGame(game.id).shared;
    return this.games
      .slice(0, this.#turns.length + this.shown + READ_AHEAD)
      .filter(
        (game, index) =>
          matters(game, index) && !this.#turns.includes(game) && this.#fresh.get(game.id) !== null,
      );
  }

  async #read(summary) {
    const { id } = summary;
    const saved = savedGame(id);
    const token = sitsIn(summary) && !saved.shared ? me().token : tokenOf(saved);
    try {
      const game = await get(`/v1/games/${id}`, { token });
      this.#fresh.set(id, game);
      updateSummary(game);
    } catch (problem) {
      if (problem.passing) this.#fresh.delete(id);
      else this.#fresh.set(id, null);
    }
  }

  /** A game that waits for this browser never drops behind "More" for another. */
  get games() {
    const rank = ({ id }) => {
      if (this.#fresh.get(id) === null) return 2;
      return awaitedSeats(this.#fresh.get(id)).length ? 0 : 1;
    };
    const taken = new Set(this.challenges.map(({ id }) => id));
    return [...this.#turns, ...savedGames().map(({ summary }) => summary), ...this.#listed]
      .filter(({ id }) => !taken.has(id) && taken.add(id))
      .filter((game) => !hasEnded(this.#fresh.get(game.id) ?? game))
      .sort((a, b) => rank(a) - rank(b));
  }

  standing(summary) {
    const game = this.#fresh.get(summary.id);
    if (game === null) return h("em", say("No longer available", "N’est plus disponible"));
    const yours = awaitedSeats(game);
    if (yours.length) {
      const [deadline] = yours.flatMap((seat) => game.seats[seat].deadline ?? []).sort();
      return [deadline && clock(deadline), h("em.yours", YOUR_TURN)];
    }
    return game?.status === "running" ? h("em", waitingFor(game)) : super.standing(game ?? summary);
  }

  view() {
    // The server would list a player's game again.
    const extra = (game) => (!sitsIn(game) || this.#fresh.get(game.id) === null) && this.forgetButton(game);
    return this.section(
      say("Your games", "Vos parties"),
      say("The games that you start wait for you here.", "Les parties commencées vous attendent ici."),
      { extra, footer: this.games.length > 0 && notifyChoice(this.redraw) },
    );
  }
}

/** The seats of this browser or of its player that a game waits for. */
function awaitedSeats(game) {
  if (!game) return [];
  return isAwaited(game) ? [game.you.seat] : awaitedAmong(game, savedGame(game.id).tokens);
}
