// Buttons and fields, and what makes a drawing work as they do.

import { h } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** One of the shapes in icons.svg. */
export function icon(name) {
  const shape = h("use", { href: `/static/kit/icons.svg#${name}` });
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, shape);
}

/** A button. When it is not `enabled` it stays focusable, so that the keyboard does not lose its place. */
export function button(content, action, { enabled = true, ...props } = {}) {
  const onclick = enabled ? action : null;
  return h("button.button", { type: "button", "aria-disabled": !enabled, onclick, ...props }, content);
}

/** A button that shows only an icon. */
export function iconButton(name, label, action, props = {}) {
  const round = { key: name, class: { round: true }, title: label, "aria-label": label };
  return button(icon(name), action, { ...round, ...props });
}

/** A control with its label. */
export function field(label, control) {
  return h("label.field", { key: label }, h("span", label), control);
}

export function checkbox(label, checked, set) {
  const box = h("input", { type: "checkbox", checked, onchange: (event) => set(event.target.checked) });
  return h("label.check", { key: label }, box, h("span", label));
}

/** A drop-down list of `[value, label]` pairs. The values need not be strings. */
export function select(choices, chosen, set, props = {}) {
  const value = choices.findIndex(([each]) => each === chosen);
  return h(
    "select",
    { value, onchange: (event) => set(choices[event.target.value][0]), ...props },
    choices.map(([, label], index) => h("option", { value: index }, label)),
  );
}

/** The props that make part of a drawing a button. Without an action, only the arrow keys reach it. */
export function pressable(label, action) {
  return {
    role: "button",
    tabindex: action ? 0 : -1,
    "aria-label": label,
    "aria-disabled": !action,
    onclick: action,
    onkeydown(event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (action) action(event);
    },
  };
}

/** A `keydown` listener for a drawing: an arrow moves the focus to the nearest pressable part that way. */
export function arrowKeys(event) {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  const [dx, dy] = ARROWS[event.key];
  const from = centreOf(event.target);
  const ahead = [...event.currentTarget.querySelectorAll("[role=button]")]
    .map((part) => {
      const { x, y } = centreOf(part);
      const along = (x - from.x) * dx + (y - from.y) * dy;
      const aside = Math.abs((x - from.x) * dy + (y - from.y) * dx);
      return { part, along, distance: along + 2 * aside };
    })
    .filter(({ along }) => along > 1);
  ahead.sort((a, b) => a.distance - b.distance)[0]?.part.focus();
}

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
