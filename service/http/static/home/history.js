// Games that have ended, newest first.

import { get } from "../client/api.js";
import { hasEnded } from "../client/feed.js";
import { me } from "../client/identity.js";
import { savedGame, savedGames, tokenOf, updateSummary } from "../client/saved.js";
import { findGamesOf } from "../client/search.js";
import { say } from "../kit/words.js";
import { GameList } from "./lists.js";

/** More are read than are first shown, since the set-up offers to challenge the people in them. */
const LEAST_READ = 30;

/** The player's games from the server, with those that only this browser knows of. */
export class History extends GameList {
  #listed = [];
  #reread = new Set();

  async refresh() {
    const wanted = Math.max(LEAST_READ, this.shown + 1);
    this.#listed = await findGamesOf(me(), {}, wanted, hasEnded).catch(() => this.#listed);
    this.redraw();
    const undated = this.games
      .slice(0, this.shown)
      .filter(({ id, ended_at }) => !ended_at && !this.#reread.has(id));
    await Promise.allSettled(undated.map((game) => this.#complete(game)));
    this.redraw();
  }

  /** A game that the server does not list is read once for its result, and its last event for the date. */
  async #complete({ id }) {
    this.#reread.add(id);
    const [path, token] = [`/v1/games/${id}`, tokenOf(savedGame(id))];
    const game = await get(path, { token });
    const { events } = await get(`${path}/events`, { token, query: { after: game.version - 1 } });
    updateSummary({ ...game, ended_at: events[0].time });
  }

  get games() {
    const saved = savedGames().map(({ summary }) => summary);
    const byId = new Map([...saved.filter(hasEnded), ...this.#listed].map((game) => [game.id, game]));
    return [...byId.values()].sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  }

  view() {
    const extra = (game) => !this.#listed.includes(game) && this.forgetButton(game);
    return this.games.length > 0 && this.section(say("History", "Historique"), null, { extra });
  }
}

/** What anyone may see of a player's games. */
export class PublicGames extends GameList {
  games = [];

  constructor(shelf, redraw, playerId) {
    super(shelf, redraw);
    this.player = { id: playerId };
  }

  async refresh() {
    this.games = await findGamesOf(this.player, {}, this.shown + 1).catch(() => this.games);
    this.redraw();
  }

  view() {
    return this.games.length > 0 && this.section(say("Public games", "Parties publiques"));
  }
}
