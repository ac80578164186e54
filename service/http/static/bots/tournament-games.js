// The links to a tournament's games: the latest ones, and on request the earlier ones from the search.

import { get } from "../client/api.js";
import { button } from "../kit/controls.js";
import { guarded } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { nameFor } from "./tables.js";

const STATUSES = {
  running: say("Watch", "Regarder"),
  finished: say("Replay", "Revoir"),
  aborted: say("Aborted", "Interrompue"),
};

export class TournamentGames {
  /** The games that have ended, by id, once the visitor has asked for more than the latest. */
  #earlier = null;
  #page = { more: true };

  constructor(id, token, redraw) {
    Object.assign(this, { id, token, redraw });
  }

  view({ latest_games: latest, games, visibility }) {
    const ended = latest.filter(({ status }) => status !== "running").map((game) => [game.id, game]);
    if (this.#earlier) this.#earlier = new Map([...ended, ...this.#earlier]);
    const shown = [...new Map([...latest.map((game) => [game.id, game]), ...(this.#earlier ?? [])]).values()];
    const more = this.#page.more && shown.length < games.finished + games.running;
    // The tournament's host is its games' host, and nobody else can open a private one.
    const fragment = visibility === "private" ? `#token=${this.token}` : "";
    return h(
      "section.panel",
      { "aria-label": say("Games", "Parties") },
      h("h3", say("Games", "Parties")),
      shown.length === 0 && h("p", say("No game has started yet.", "Aucune partie n’a encore commencé.")),
      h(
        "ul.rows.columns",
        shown.map((game) => link(game, fragment)),
      ),
      more && button(say("More", "Plus"), this.#showMore, { class: { quiet: true } }),
    );
  }

  #showMore = guarded(async () => {
    const query = { tournament: this.id, cursor: this.#page.next };
    this.#page = await get("/v1/games", { token: this.token, query });
    this.#earlier ??= new Map();
    for (const { id, status, seats, result } of this.#page.games) {
      // A game's own labels tell two seats of one entrant apart, which would hide that they are a level.
      const labels = seats.map(({ level, label }) => level ?? label);
      if (status !== "running")
        this.#earlier.set(id, { id, status, seats: labels, winners: result?.winners ?? [] });
    }
    this.redraw();
  });
}

function link({ id, status, seats, winners }, fragment) {
  const seat = (label, index) => {
    const won = winners.includes(index);
    return [
      index > 0 && " – ",
      h("bdi", { class: { won } }, nameFor(label)),
      won && h("span.won", { role: "img", "aria-label": say("won", "a gagné") }, " ★"),
    ];
  };
  const href = `/${status === "running" ? "play" : "replay"}/${id}${fragment}`;
  return h(
    "li",
    { key: id },
    h(
      "a",
      { href },
      h("span", seats.map(seat)),
      h("em", { class: { live: status === "running" } }, STATUSES[status]),
    ),
  );
}
