// The time left for a decision, or in a bank.

import { serverNow } from "../client/time.js";
import { icon } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

const SHORT_SECONDS = 10;
const LABEL = say("Time left", "Temps restant");

export function clock(deadline) {
  const onmount = (element) => countDown(element, Date.parse(deadline));
  return h("span.clock", { key: deadline, role: "timer", title: LABEL, onmount }, icon("clock"));
}

export function stoppedClock(seconds) {
  return h("span.clock", { title: LABEL, "data-left": digits(Math.ceil(seconds)) }, icon("clock"));
}

function digits(seconds) {
  if (seconds >= 7200) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** It writes attributes that the stylesheet shows, since a redraw would take a text node away. */
function countDown(element, deadline) {
  if (!element.isConnected) return;
  const seconds = Math.max(0, Math.ceil((deadline - serverNow()) / 1000));
  element.dataset.left = digits(seconds);
  element.toggleAttribute("data-short", seconds <= SHORT_SECONDS);
  setTimeout(countDown, 250, element, deadline);
}
