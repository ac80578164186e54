// The account of a deal, season or round that has ended, which stays up until its viewer has read it.

import { h } from "./dom.js";
import { nameplate } from "./seats.js";

/** How far into the log this browser has read, across reloads. */
export class Bookmark {
  #openedAt;

  constructor(table) {
    this.table = table;
  }

  /** A player who has moved since has seen it. A spectator starts on arrival, and a replay at its step. */
  isUnread({ game, seat, events, live }, { seq, commit }) {
    if (!live) return commit === game.version;
    this.#openedAt ??= game.version;
    const seen =
      seat === null
        ? seq <= this.#openedAt
        : events.some((later) => later.seq > seq && later.seat === seat && later.by === "player");
    return !seen && seq > (this.table.recall("read") ?? 0);
  }

  readUpTo({ seq }) {
    this.table.remember("read", seq);
    this.table.redraw();
  }
}

/** The sheet. With `urgent` it takes the focus and comes into sight, and `buttons` go at its foot. */
export function recapSheet({ key, title, urgent, buttons }, ...content) {
  const onmount = (sheet) => {
    if (!urgent || document.querySelector("dialog[open]")) return;
    sheet.focus({ preventScroll: true });
    // What surrounds it is still being drawn.
    queueMicrotask(() => sheet.scrollIntoView({ block: "nearest" }));
  };
  return h(
    "section.recap.sheet",
    { key, "aria-label": title, tabindex: -1, onmount },
    h("h2", title),
    content,
    buttons && h("footer", buttons),
  );
}

/** A board with its recap, if any. If the board `waits`, the sheet lies over it, and otherwise beside it. */
export function withRecap(sheet, waits, board) {
  return h("div.with-recap", { class: { waits } }, sheet, h("div.recapped", { inert: waits }, board));
}

/** Whether the viewer has a seat in a game that is being played. */
export function isPlaying({ game, seat, live }) {
  return live && seat !== null && game.status === "running";
}

/** A row for each seat. A column is `[heading, (seat) => cell]`, and the last one is the total. */
export function scoreTable(game, columns) {
  const row = ({ seat }) =>
    h(
      `tr.seat-${seat}`,
      h("th", { scope: "row" }, nameplate(game, seat)),
      columns.map(([, cell]) => h("td", cell(seat))),
    );
  const headings = columns.map(([heading]) => h("th", { scope: "col" }, heading));
  return h("table.scores", h("thead", h("tr", h("td"), headings)), h("tbody", game.seats.map(row)));
}
