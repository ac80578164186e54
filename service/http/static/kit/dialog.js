// What is shown over the page: dialogs, and a passing message.

import { button, iconButton } from "./controls.js";
import { h, render } from "./dom.js";
import { say } from "./words.js";

const TOAST_MS = 7000;
let toastTimer;

/** Open a modal dialog. `view` is called with the dialog, which has `redraw`, `close` and a `closed` promise. */
export function openDialog(title, view) {
  const element = document.createElement("dialog");
  const dialog = {
    closed: new Promise((resolve) => element.addEventListener("close", resolve)),
    close: () => element.close(),
    redraw() {
      const heading = h("header", h("h2", title), iconButton("close", say("Close", "Fermer"), dialog.close));
      render(element, [heading, view(dialog)]);
    },
  };
  element.className = "sheet";
  element.setAttribute("aria-label", title);
  dialog.closed.then(() => element.remove());
  document.body.append(element);
  dialog.redraw();
  element.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

/** Ask before something that cannot be taken back. */
export function confirmThen(question, answer, action, warning = null) {
  openDialog(question, ({ close }) => {
    const agree = () => {
      close();
      action();
    };
    const answers = h(
      "footer",
      button(say("Cancel", "Non"), close, { autofocus: true }),
      button(answer, agree, { class: { primary: true } }),
    );
    return [warning && h("p.warning", warning), answers];
  });
}

/** Show a message for a few seconds. Without one, it clears the last. */
export function toast(message) {
  const place = document.getElementById("toast");
  clearTimeout(toastTimer);
  render(place, message && h("p", message));
  if (message) toastTimer = setTimeout(toast, TOAST_MS);
}

/** Wrap an action so that it runs once at a time, and its failure is shown. */
export function guarded(action) {
  let running = false;
  return async (...given) => {
    if (running) return;
    running = true;
    try {
      await action(...given);
    } catch (error) {
      toast(error.message);
    } finally {
      running = false;
    }
  };
}
