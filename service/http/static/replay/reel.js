// A game's past for one viewer: its whole log, and its document at any step. A step is one command.

import { get } from "../client/api.js";

const DOCUMENTS_KEPT = 200;

export class Reel {
  #documents = new Map();

  /** `viewer` is `{ view_as }`, `{ reveal }` or neither. It holds the game as far as `latest.version`. */
  static async load(latest, token, viewer) {
    const reel = Object.assign(new Reel(), { path: `/v1/games/${latest.id}`, token, viewer, events: [] });
    while (reel.events.length < latest.version) {
      const after = reel.events.length;
      const query = { ...viewer, after, limit: Math.min(1000, latest.version - after) };
      reel.events.push(...(await get(`${reel.path}/events`, { token, query })).events);
    }
    // A refund to a time bank is one step with the command before it.
    const commits = [...new Set(reel.events.map(({ commit }) => commit))];
    reel.steps = commits.filter((commit) => reel.events[commit]?.type !== "time_refunded");
    return reel;
  }

  /** The last step that is complete at event `seq`, or else the first. */
  stepAt(seq) {
    const step = this.steps.findLastIndex((commit) => commit <= seq);
    return Math.max(0, step);
  }

  async documentAt(step) {
    const at = this.steps[step];
    if (!this.#documents.has(at)) {
      this.#documents.set(at, await get(this.path, { token: this.token, query: { ...this.viewer, at } }));
      if (this.#documents.size > DOCUMENTS_KEPT) this.#documents.delete(this.#documents.keys().next().value);
    }
    return this.#documents.get(at);
  }
}
