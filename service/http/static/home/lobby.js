// The public games, those with a seat to take first.

import { get } from "../client/api.js";
import { say } from "../kit/words.js";
import { GameList } from "./lists.js";

export class Lobby extends GameList {
  async refresh() {
    const limit = Math.min(100, this.shown + 1);
    const page = (status) => get("/v1/games", { query: { status, limit } });
    const pages = await Promise.all(["waiting", "running", "finished"].map(page)).catch(() => null);
    if (!pages) return;
    this.games = pages.flatMap(({ games }) => games);
    this.redraw();
  }

  view() {
    return this.section(
      say("Lobby", "Salon"),
      say("No public game to join or watch yet.", "Aucune partie publique pour l’instant."),
    );
  }
}
