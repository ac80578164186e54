// The two lists of games on the first screen.

import { get } from "../client/api.js";
import { hasEnded } from "../client/feed.js";
import { forgetGame, savedGames, tokenOf } from "../client/saved.js";
import { button, iconButton } from "../kit/controls.js";
import { confirmThen } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { language, say } from "../kit/words.js";
import { isAwaited, STATUSES } from "../table/status.js";

const PAGE = 6;
const LOBBY_PAUSE_MS = 10_000;
const DATE = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

class GameList {
  shown = PAGE;
  games = [];

  constructor(shelf, redraw) {
    Object.assign(this, { shelf, redraw });
  }

  section(title, whenEmpty, extra) {
    const showMore = () => {
      this.shown += PAGE;
      this.refresh();
    };
    const rows = this.games
      .slice(0, this.shown)
      .map((game) => h("li", { key: game.id }, this.#link(game), extra?.(game)));
    return h(
      "section.panel",
      { "aria-label": title },
      h("h2", title),
      rows.length ? h("ul", rows) : h("p", whenEmpty),
      this.games.length > this.shown && button(say("More", "Plus"), showMore, { class: { quiet: true } }),
    );
  }

  #link(game) {
    const kind = this.shelf.find((each) => each.kind === game.kind);
    const names = game.seats.map(({ seat, type }) => (type === "open" ? "…" : nameOf(game, seat)));
    return h(
      "a",
      { href: `/play/${game.id}`, title: DATE.format(new Date(game.created_at)) },
      kind && h("img", { src: `${kind.module.folder}/cover.svg`, alt: "" }),
      h("span", h("strong", kind?.title ?? game.kind), h("small", names.join(", "))),
      h(
        "em",
        { class: { yours: isAwaited(game) } },
        isAwaited(game) ? say("Your turn", "À vous") : STATUSES[game.status],
      ),
    );
  }
}

export class YourGames extends GameList {
  #saved = savedGames();
  /** A game in progress never drops behind "More" for the sake of one that is over. */
  games = this.#saved.map(({ summary }) => summary).sort((a, b) => hasEnded(a) - hasEnded(b));

  constructor(shelf, redraw) {
    super(shelf, redraw);
    this.refresh();
  }

  /** What was saved shows at once, and stays if the server cannot say better. */
  async refresh() {
    const open = this.games.slice(0, this.shown).filter((game) => !hasEnded(game));
    const read = ({ id }) =>
      get(`/v1/games/${id}`, { token: tokenOf(this.#saved.find((saved) => saved.id === id)) });
    const fresh = (await Promise.allSettled(open.map(read))).map(({ value }) => value);
    this.games = this.games.map((game) => fresh.find((each) => each?.id === game.id) ?? game);
    this.redraw();
  }

  view() {
    const label = say("Forget", "Oublier");
    const question = say("Forget this game and your seat in it?", "Oublier cette partie et votre place ?");
    const forget = ({ id }) => {
      forgetGame(id);
      this.games = this.games.filter((game) => game.id !== id);
      this.redraw();
    };
    return this.section(
      say("Your games", "Vos parties"),
      say("The games that you start wait for you here.", "Les parties commencées vous attendent ici."),
      (game) => iconButton("close", label, () => confirmThen(question, label, () => forget(game))),
    );
  }
}

export class Lobby extends GameList {
  constructor(shelf, redraw) {
    super(shelf, redraw);
    this.refresh();
    setInterval(() => document.hidden || this.refresh(), LOBBY_PAUSE_MS);
  }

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
