// The pause between two deals. The server deals again at once and others may play, so a player's table stands
// still until they have read the score, and then shows what they missed, move by move.

import { Bookmark, isPlaying } from "../../kit/recap.js";

const MOST_SCENES = 12;
const LONGEST_STEP_MS = 2500;

export class Interval {
  /** The scenes that are yet to be shown, with the one on screen first. */
  #scenes = [];
  #timer = null;

  constructor(table) {
    this.table = table;
    this.bookmark = new Bookmark(table);
  }

  /** The end of the last deal, until the viewer has put its score away. */
  unread(scene) {
    const ended = scene.events.findLast(({ type }) => type === "deal_ended");
    return ended && this.bookmark.isUnread(scene, ended) ? ended : null;
  }

  get holding() {
    return this.#scenes.length > 0;
  }

  /** The scene to draw, given the latest. */
  delay(scene) {
    const [shown] = this.#scenes;
    // Another seat at this screen must not be shown the last one's hand.
    if (shown && (shown.seat !== scene.seat || !isPlaying(scene) || hasMovedSince(scene, shown)))
      this.#stop();
    const reading = isPlaying(scene) && this.unread(scene);
    if (reading && this.holding && this.unread(this.#scenes[0])?.seq !== reading.seq) this.#stop();
    if (!reading && !this.holding) return scene;
    if (this.#scenes.at(-1)?.game.version === scene.game.version) this.#scenes.pop();
    this.#scenes = [...this.#scenes.slice(0, MOST_SCENES - 1), { ...scene, events: [...scene.events] }];
    if (!reading && (this.#scenes.length === 1 || !stepMs(scene))) {
      this.#stop();
      return scene;
    }
    if (!reading) this.#timer ??= setTimeout(() => this.#step(), stepMs(scene));
    return { ...this.#scenes[0], moves: [], hint: undefined };
  }

  #step() {
    this.#timer = null;
    this.#scenes.shift();
    this.table.redraw();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#scenes = [];
  }
}

function hasMovedSince({ events, seat }, { game }) {
  return events.some((event) => event.seq > game.version && event.move && event.seat === seat);
}

/** A player whose clock is running has no time to watch. */
function stepMs({ game, seat }) {
  return game.seats[seat].deadline ? 0 : Math.min(game.ai_delay_ms, LONGEST_STEP_MS);
}
