// One viewer's copy of a game and of the end of its log, kept up to date through cuts and restarts.

import { get, send, sleep } from "./api.js";
import { framesOf } from "./frames.js";

export const EVENTS_KEPT = 300;
/** A seat with a clock must see back over the two whole rounds that it may have missed. */
const EVENTS_KEPT_WITH_CLOCK = 1000;
/** By default the server sends a heartbeat every 15 seconds. */
const LONGEST_SILENCE_MS = 35_000;
const HIDDEN_PAUSE_MS = 5000;
const REMATCH_PAUSE_MS = 3000;

export function hasEnded(game) {
  return game.status === "finished" || game.status === "aborted";
}

export class Feed {
  events = [];
  connected = true;
  #kept;
  #after;
  #closed = false;
  #connection;

  /** `changed` is called after every change, and `failed` if the server will no longer show the game. */
  constructor(game, token, { changed, failed }) {
    Object.assign(this, { game, token, changed, path: `/v1/games/${game.id}` });
    this.#kept = game.seats[game.you?.seat]?.move_seconds ? EVENTS_KEPT_WITH_CLOCK : EVENTS_KEPT;
    this.#after = Math.max(0, game.version - this.#kept);
    this.#follow().catch(failed);
  }

  close() {
    this.#closed = true;
    this.#connection?.abort();
  }

  /** Take in news from the stream or from an answer. They overlap, and either may come first. */
  accept({ game, events = [] }) {
    for (const event of events) {
      if (event.seq !== this.#after + 1) continue;
      this.events.push(event);
      this.#after = event.seq;
    }
    this.events = this.events.slice(-this.#kept);
    if (game.version >= this.game.version) this.game = game;
    // Drawing comes after this call, so that a fault in a board is not taken for a broken connection.
    queueMicrotask(() => this.#closed || this.changed());
  }

  async refresh() {
    this.accept({ game: await get(this.path, { token: this.token }) });
  }

  async #follow() {
    let failures = 0;
    while (!this.#closed && !(hasEnded(this.game) && this.#after >= this.game.version)) {
      try {
        await this.#listen();
        failures = 0;
      } catch (error) {
        if (error.passing === false) throw error;
        failures += 1;
        this.#setConnected(failures < 2);
      }
      await pause(document.hidden ? HIDDEN_PAUSE_MS : Math.min(4000, 250 * 2 ** failures));
    }
    this.#setConnected(true);
    await this.#awaitRematch();
  }

  /** A browser has six connections to a host for all its tabs, so a hidden tab only catches up and lets go. */
  async #listen() {
    const connection = new AbortController();
    const { signal } = connection;
    const hangUp = () => connection.abort();
    this.#connection = connection;
    document.addEventListener("visibilitychange", hangUp, { signal });
    let watchdog = setTimeout(hangUp, LONGEST_SILENCE_MS);
    try {
      const query = { after: this.#after, include: "game" };
      const response = await send(`${this.path}/stream`, { token: this.token, query, signal });
      if (response.status === 204) return await this.refresh();
      this.#setConnected(true);
      const events = [];
      for await (const frames of framesOf(response)) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, LONGEST_SILENCE_MS);
        events.push(...frames.filter(({ event }) => event !== "game").map(({ data }) => data));
        const game = frames.findLast(({ event }) => event === "game")?.data;
        if (game) this.accept({ game, events: events.splice(0) });
        if (game && document.hidden) return;
      }
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
  }

  /** A rematch is not an event, so the stream does not tell of it. */
  async #awaitRematch() {
    const people = this.game.seats.filter(({ type }) => type === "human").length;
    while (people > 1 && !this.#closed && !this.game.rematch) {
      await pause(REMATCH_PAUSE_MS);
      if (document.hidden) continue;
      await this.refresh().catch((problem) => {
        if (!problem.passing) throw problem;
      });
    }
  }

  #setConnected(connected) {
    if (connected === this.connected || this.#closed) return;
    this.connected = connected;
    this.changed();
  }
}

/** Wait, but no longer than until the tab is shown or hidden. */
async function pause(milliseconds) {
  const over = new AbortController();
  const switched = new Promise((resolve) => {
    document.addEventListener("visibilitychange", resolve, { signal: over.signal });
  });
  await Promise.race([sleep(milliseconds), switched]);
  over.abort();
}
