// Runs a game's board, for the live table and the replay alike.

import { get } from "../client/api.js";
import { savedGame, saveGame } from "../client/saved.js";
import { loadStyle, moduleOf } from "../games/index.js";
import { h } from "../kit/dom.js";

const USABLE = ":is(button, [tabindex='0']):not([aria-disabled='true'], :disabled)";

export class Stage {
  /** The `seq` of the event whose line of the log is pointed at. */
  pointed = null;
  #redraw;
  #scene;
  #element;
  #focused;
  /** Whether the latest click or key has made a move. */
  #played = false;

  /** `play` sends a move, and `redraw` draws the whole screen again. */
  static async open(game, { play, redraw }) {
    const stage = new Stage();
    stage.#redraw = redraw;
    [stage.kind, stage.module] = await Promise.all([get(`/v1/kinds/${game.kind}`), moduleOf(game.kind)]);
    const { pack } = game.options;
    [stage.pack] = await Promise.all([
      typeof pack === "string" ? get(`/v1/kinds/${game.kind}/packs/${pack}`) : pack,
      loadStyle(stage.module),
    ]);
    stage.play = (move) => {
      stage.#played = true;
      return play(move);
    };
    stage.board = stage.module.board({
      play: stage.play,
      redraw,
      pack: stage.pack,
      recall: (name) => savedGame(game.id).notes[name],
      remember: (name, value) => saveGame(game.id, { notes: { ...savedGame(game.id).notes, [name]: value } }),
    });
    stage.#listen();
    return stage;
  }

  point(seq) {
    this.pointed = seq;
    // A line loses the focus while a drawing removes it, and one drawing must not start inside another.
    queueMicrotask(this.#redraw);
  }

  view(scene) {
    this.#scene = { ...scene, pointed: scene.events.find(({ seq }) => seq === this.pointed) ?? null };
    const onmount = (element) => {
      this.#element = element;
    };
    return h("div.stage", { tabindex: -1, onmount }, this.board.view(this.#scene));
  }

  /** Call in place of `view` while the board is not on screen, so that its keys play nothing. */
  hide() {
    this.#scene = null;
    this.#focused = null;
  }

  /** Call after drawing. If the control in use has gone, the keyboard carries on from the first one left. */
  keepFocus() {
    if (!this.#focused || this.#focused.isConnected || document.activeElement !== document.body) return;
    const home = this.#element.querySelector("[data-focus-home]") ?? this.#element;
    const next = home.matches(USABLE) ? home : (home.querySelector(USABLE) ?? this.#element);
    next.focus({ preventScroll: true });
  }

  #listen() {
    addEventListener("click", (event) => this.#playOnce(event, event.detail > 1), { capture: true });
    addEventListener("keydown", (event) => this.#playOnce(event, event.repeat), { capture: true });
    addEventListener("keydown", (event) => this.#offerKey(event));
    addEventListener("focusin", ({ target }) => {
      this.#focused = this.#element?.contains(target) && target.matches(":focus-visible") ? target : null;
    });
  }

  /** A server can answer between the halves of a double click, so waiting for its answer is not enough. */
  #playOnce(event, repeated) {
    if (!repeated) this.#played = false;
    if (!this.#played) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #offerKey(event) {
    if (!this.#scene?.live || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
      return;
    if (event.target.closest("input, select, textarea") || document.querySelector("dialog[open]")) return;
    const pressesControl = ["Enter", " "].includes(event.key) && event.target.closest("a, button, summary");
    if (!pressesControl && this.board.key?.(event, this.#scene)) event.preventDefault();
  }
}
