// The log, in the server's sentences. A line that the board can show is pointed at, tapped or reached by arrows.

import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { STAND_INS } from "./stand-in.js";

const LINES_SHOWN = 120;

export function log(scene, stage) {
  const title = say("Log", "Journal");
  const lines = scene.events
    .filter(isNews)
    .slice(-LINES_SHOWN)
    .map((event) => line(event, stage));
  // Until the log has arrived it is no live region, or a screen reader would read out all of the past.
  const live = scene.live && lines.length > 0;
  const props = { key: live, role: live && "log", tabindex: 0, "aria-label": title, onkeydown: stepThrough };
  return h("section.log.panel", h("h2", title), h("div.lines", props, h("ol", lines)));
}

/** A bot with a bank gets a few milliseconds back after nearly every move. */
function isNews({ type, data }) {
  return type !== "time_refunded" || data.reason !== "queue";
}

function line(event, stage) {
  const pointing = stage.board.canShow?.(event) && {
    class: { pointable: true, pointed: stage.pointed === event.seq },
    tabindex: -1,
    onpointerenter: () => stage.point(event.seq),
    // A finger leaves as soon as it is lifted, so a tapped line stays lit for as long as it has the focus.
    onpointerleave: ({ target }) => target === document.activeElement || stage.point(null),
    onfocus: () => stage.point(event.seq),
    onblur: () => stage.pointed === event.seq && stage.point(null),
  };
  const standIn = STAND_INS[event.by] && [h("small.played-by", STAND_INS[event.by]), " "];
  return h(`li.seat-${event.seat ?? "none"}`, { key: event.seq, ...pointing }, standIn, event.text);
}

/** The whole log is one stop for Tab, and the up and down arrows go from line to line. */
function stepThrough(event) {
  const stride = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const lines = [...event.currentTarget.querySelectorAll(".pointable")];
  if (!stride || !lines.length) return;
  event.preventDefault();
  const at = lines.indexOf(event.target);
  (at < 0 ? lines.at(-1) : lines[at + stride])?.focus();
}
