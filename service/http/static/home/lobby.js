// The public games, those with a seat to take first.

import { findGames } from "../client/search.js";
import { say } from "../kit/words.js";
import { GameList } from "./lists.js";

export class Lobby extends GameList {
  games = [];

  async refresh() {
    const page = (status) => findGames({ status }, this.shown + 1);
    const pages = await Promise.all(["waiting", "running", "finished"].map(page)).catch(() => null);
    if (!pages) return;
    this.games = pages.flat();
    this.redraw();
  }

  view() {
    return this.section(
      say("Lobby", "Salon"),
      say("No public game to join or watch yet.", "Aucune partie publique pour l’instant."),
    );
  }
}
