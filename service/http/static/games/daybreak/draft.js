// A move is made by pointing at its parts. The draft is the fields named so far, such as `{ card }`.
//
// It names cards and stacks, and no version of the game, so it outlives the moves of other seats.

import { matching } from "../../kit/moves.js";

/** The fields that are asked for only if they leave a choice, in the order of asking. */
const DETAILS = ["kind", "to", "replacing"];

export class Draft {
  fields = null;
  #moves = [];

  /** `advanced` is called when the player has named a part or made a move, and the table has been redrawn. */
  constructor(table, advanced) {
    Object.assign(this, { table, advanced });
  }

  /** Call with each scene's moves. A draft that no longer leaves a choice is dropped. */
  follow(moves) {
    this.#moves = moves;
    if (this.#candidates.length < 2) this.fields = null;
  }

  get #candidates() {
    return this.fields ? matching(this.#moves, this.fields) : [];
  }

  /** The detail that is to be named next, if any. */
  get wanted() {
    if (!this.fields?.type) return undefined;
    const candidates = this.#candidates;
    return DETAILS.find((name) => candidates.some((move) => move[name] !== candidates[0][name]));
  }

  holds(fields) {
    return this.fields !== null && matching([this.fields], fields).length > 0;
  }

  /** The action that starts a draft with these fields, or drops the one that has them. Null if no move fits. */
  opener(fields) {
    return this.holds(fields) ? () => this.drop() : this.#step(fields);
  }

  /** The action that adds these fields to the draft. Null if it has named one already, or no move fits. */
  sequel(fields) {
    if (!this.fields || Object.keys(fields).some((name) => name in this.fields)) return null;
    return this.#step({ ...this.fields, ...fields });
  }

  /** The same for a detail, once its turn has come. */
  detail(name, value) {
    return this.wanted === name ? this.sequel({ [name]: value }) : null;
  }

  drop() {
    this.fields = null;
    this.table.redraw();
  }

  #step(fields) {
    const [move, ...others] = matching(this.#moves, fields);
    if (!move) return null;
    return others.length > 0 ? () => this.#hold(fields) : () => this.#play(move);
  }

  #hold(fields) {
    this.fields = fields;
    this.table.redraw();
    this.advanced();
  }

  async #play(move) {
    const { fields } = this;
    // The player may pick their next card while this move is on its way.
    if (!(await this.table.play(move)) || (this.fields && this.fields !== fields)) return;
    this.drop();
    this.advanced();
  }
}
