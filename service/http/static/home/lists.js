// A list of games on the first screen. A subclass has `games`, `refresh` and `view`.

import { hasEnded } from "../client/feed.js";
import { forgetGame } from "../client/saved.js";
import { clockNote } from "../kit/clocks.js";
import { button, iconButton } from "../kit/controls.js";
import { confirmThen } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { tagsOf } from "../kit/tags.js";
import { dateOf, say } from "../kit/words.js";
import { statusOf } from "../table/status.js";
import { endNote, outcome } from "./outcome.js";

const PAGE = 6;
/** "More" doubles a list, by this many games at most. */
const LONGEST_STEP = 48;
const REFRESH_MS = 10_000;

export class GameList {
  shown = PAGE;
  refreshesUnseen = false;

  constructor(shelf, redraw) {
    Object.assign(this, { shelf, redraw });
  }

  /** Refresh now, on coming back to the tab, and now and then while it is in sight. */
  keepFresh() {
    const refresh = () => (document.hidden && !this.refreshesUnseen) || this.refresh();
    document.addEventListener("visibilitychange", refresh);
    setInterval(refresh, REFRESH_MS);
    this.refresh();
  }

  /** The words at the end of a game's row. */
  standing(game) {
    return game.result ? outcome(game, this.#kindOf(game)) : h("em", statusOf(game));
  }

  forgetButton({ id }) {
    const label = say("Forget", "Oublier");
    const question = say("Forget this game and your seat in it?", "Oublier cette partie et votre place ?");
    const forget = () => {
      forgetGame(id);
      this.redraw();
    };
    return iconButton("close", label, () => confirmThen(question, label, forget));
  }

  /** `extra` gives what follows a game's link. */
  section(title, whenEmpty, { extra, footer } = {}) {
    const { games } = this;
    const showMore = () => {
      this.shown += Math.min(this.shown, LONGEST_STEP);
      this.refresh();
    };
    const rows = games
      .slice(0, this.shown)
      .map((game) => h("li", { key: game.id }, this.#link(game), extra?.(game)));
    return h(
      "section.panel",
      { key: title, "aria-label": title },
      h("h2", title),
      rows.length ? h("ul", rows) : h("p", whenEmpty),
      games.length > this.shown && button(say("More", "Plus"), showMore, { class: { quiet: true } }),
      footer,
    );
  }

  #kindOf(game) {
    return this.shelf.find((each) => each.kind === game.kind);
  }

  #link(game) {
    const kind = this.#kindOf(game);
    const names = game.seats.map(({ seat }) => nameOf(game, seat));
    return h(
      "a",
      { href: `/play/${game.id}`, title: dateOf(game.created_at) },
      kind && h("img", { src: `${kind.module.folder}/cover.svg`, alt: "" }),
      h(
        "span",
        h("strong", kind?.title ?? game.kind),
        h("small", names.join(", ")),
        hasEnded(game) ? endNote(game, kind) : clockNote(game),
        tagsOf(game),
      ),
      this.standing(game),
    );
  }
}
