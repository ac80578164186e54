// A list of games on the first screen. A subclass has `refresh`, `view` and `standing`.

import { clockNote } from "../kit/clocks.js";
import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { language, say } from "../kit/words.js";
import { statusOf } from "../table/status.js";

const PAGE = 6;
const REFRESH_MS = 10_000;
const DATE = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

export class GameList {
  shown = PAGE;
  games = [];

  constructor(shelf, redraw) {
    Object.assign(this, { shelf, redraw });
  }

  /** Refresh now, on coming back to the tab, and now and then while it is in sight. */
  keepFresh() {
    const refresh = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", refresh);
    setInterval(refresh, REFRESH_MS);
    this.refresh();
  }

  /** The words at the end of a game's row. */
  standing(game) {
    return h("em", statusOf(game));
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
    const names = game.seats.map(({ seat }) => nameOf(game, seat));
    return h(
      "a",
      { href: `/play/${game.id}`, title: DATE.format(new Date(game.created_at)) },
      kind && h("img", { src: `${kind.module.folder}/cover.svg`, alt: "" }),
      h("span", h("strong", kind?.title ?? game.kind), h("small", names.join(", ")), clockNote(game)),
      this.standing(game),
    );
  }
}
