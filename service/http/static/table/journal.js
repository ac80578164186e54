// The column beside the board: the log in the server's sentences, and the whole table in words.

import { inWords } from "../games/plain/game.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

const LINES_SHOWN = 120;

export function journal(scene, play, extra) {
  const title = say("Log", "Journal");
  const lines = scene.events
    .slice(-LINES_SHOWN)
    .map(({ seq, seat, text }) => h(`li.seat-${seat ?? "none"}`, { key: seq }, text));
  // Until the log has arrived it is no live region, or a screen reader would read out all of the past.
  const live = scene.live && lines.length > 0;
  return h(
    "aside.journal",
    extra,
    h(
      "section.log.panel",
      h("h2", title),
      h("div.lines", { key: live, role: live && "log", tabindex: 0, "aria-label": title }, h("ol", lines)),
    ),
    h("details.panel", h("summary", say("The table in words", "La table en mots")), inWords(scene, play)),
  );
}
