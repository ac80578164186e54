// A move is made by pointing at its parts. The draft is the fields named so far, such as `{ card }`.
//
// It names cards and stacks, and no version of the game, so it outlives the moves of other seats. The cards that
// an action needs are picked before it is sent, so that it can be cancelled up to the last of them.

import { findMove, matching } from "../../kit/moves.js";
import { say } from "../../kit/words.js";

/** The fields that are asked for only if they leave a choice, in the order of asking. */
const DETAILS = ["kind", "to", "replacing"];

export class Draft {
  fields = null;
  /** The cards picked so far for the action in `fields`, or null if it is not yet at that point. */
  picked = null;
  #moves = [];
  #actionAt;

  /** `advanced` is called when the player has named a part or made a move, and the table has been redrawn. */
  constructor(table, advanced, confirm) {
    Object.assign(this, { table, advanced, confirm });
  }

  /** Call with each scene's moves, and the `Action` of each stack. A draft that leaves no choice is dropped. */
  follow(moves, actionAt) {
    this.#moves = moves;
    this.#actionAt = actionAt;
    const open = this.picked ? this.#candidates.length > 0 && this.question : this.#candidates.length > 1;
    if (!open) this.clear();
  }

  /** The card that is to be picked next, in the form of the server's questions. */
  get question() {
    if (!this.picked) return null;
    const [ask, ...later] = this.#actionAt(this.fields.stack).asks.slice(this.picked.length);
    return ask && { ...this.fields, ask, left: 1 + later.filter((each) => each === ask).length };
  }

  /** The action that picks this card for the question, or puts it back. */
  picker(card) {
    return () => {
      const { fields: move, picked } = this;
      this.picked = picked.includes(card) ? picked.slice(0, picked.indexOf(card)) : [...picked, card];
      if (this.question) return this.table.redraw();
      const { asks } = this.#actionAt(move.stack);
      const answers = this.picked.map((id, at) => ({
        type: asks[at] === "pay" ? "discard" : asks[at],
        card: id,
      }));
      this.clear();
      this.#play(move, answers);
    };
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
    if (!this.fields || this.picked || Object.keys(fields).some((name) => name in this.fields)) return null;
    return this.#step({ ...this.fields, ...fields });
  }

  /** The same for a detail, once its turn has come. */
  detail(name, value) {
    return this.wanted === name ? this.sequel({ [name]: value }) : null;
  }

  clear() {
    this.fields = null;
    this.picked = null;
  }

  drop() {
    this.clear();
    this.table.redraw();
  }

  #step(fields) {
    const [move, ...others] = matching(this.#moves, fields);
    if (!move) return null;
    return others.length > 0 ? () => this.#hold(fields) : () => this.#complete(move);
  }

  #complete(move) {
    if (move.type !== "use") return this.#play(move);
    const action = this.#actionAt(move.stack);
    const goOn = () => (action.asks.length > 0 ? this.#hold(move, []) : this.#play(move));
    const warning = action.warning(move.to);
    if (warning) this.confirm(warning, say("Use it", "L’utiliser"), goOn);
    else goOn();
  }

  #hold(fields, picked = null) {
    Object.assign(this, { fields, picked });
    this.table.redraw();
    this.advanced();
  }

  async #play(move, answers = []) {
    const { fields } = this;
    if (!(await this.table.play(move))) return;
    // The server does not ask for cards that leave no choice.
    for (const answer of answers) if (findMove(this.#moves, answer)) await this.table.play(answer);
    // The player may pick their next card while this move is on its way.
    if (this.fields && this.fields !== fields) return;
    this.drop();
    this.advanced();
  }
}
