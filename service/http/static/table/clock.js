// The time left for a decision.

import { serverNow } from "../client/time.js";
import { icon } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

const SHORT_SECONDS = 10;

export function clock(deadline) {
  const onmount = (element) => countDown(element, Date.parse(deadline));
  const label = say("Time left", "Temps restant");
  return h("span.clock", { key: deadline, role: "timer", title: label, onmount }, icon("clock"));
}

/** It writes attributes that the stylesheet shows, since a redraw would take a text node away. */
function countDown(element, deadline) {
  if (!element.isConnected) return;
  const seconds = Math.max(0, Math.ceil((deadline - serverNow()) / 1000));
  const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  element.dataset.left = seconds < 7200 ? minutes : `${Math.floor(seconds / 3600)} h`;
  element.toggleAttribute("data-short", seconds <= SHORT_SECONDS);
  setTimeout(countDown, 250, element, deadline);
}
