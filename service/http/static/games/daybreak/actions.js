// What using the top card of a stack would come to, worked out before the move is sent.

import { count, say } from "../../kit/words.js";

/** An effect's amount in a stack with these tags. */
export function strength({ amount = 1, per, every = 1 }, tags) {
  return per ? amount * Math.floor((Object.hasOwn(tags, per) ? tags[per] : 0) / every) : amount;
}

export class Action {
  constructor(cards, state, seat, stack) {
    this.state = state;
    this.player = state.players[seat];
    this.pile = this.player.stacks[stack];
    const [top] = this.pile.cards;
    const { cost = 0, limit, effects } = cards.get(top).action;
    this.cost = cost;
    this.effects = effects.filter((effect) => strength(effect, this.pile.tags) > 0);
    this.isExtra = Boolean(limit) && Object.hasOwn(state.uses, top) && state.uses[top] >= limit;
  }

  /** Whether it would change nothing for the ally `to` or, without one, for any ally. */
  isIdle(to) {
    return !this.effects.some((effect) => this.#changes(effect, to));
  }

  /** The question to ask before it is wasted, if it has a price and no effect. */
  warning(to) {
    if (!(this.cost || this.isExtra) || !this.isIdle(to)) return null;
    const price = this.cost
      ? count(this.cost, "card", "carte")
      : say("an extra use", "une utilisation bonus");
    return say(
      `This action would do nothing now. Spend ${price} anyway?`,
      `Cette action ne ferait rien pour l’instant. Dépenser quand même ${price} ?`,
    );
  }

  /** What each card that it needs is for, in order. A gift that may be one of its own draws is asked for later. */
  get asks() {
    const asks = Array(this.cost).fill("pay");
    const last = this.effects.findLast(({ type }) => type === "give" || type === "recover");
    if (!last || (last.type === "give" && this.effects.some(({ type }) => type === "draw"))) return asks;
    const number = Math.min(strength(last, this.pile.tags), this.#cardsTo(last.type));
    return [...asks, ...Array(number).fill(last.type)];
  }

  #cardsTo(type) {
    return Math.max(0, type === "give" ? this.player.hand.length - this.cost : this.pile.cards.length - 1);
  }

  #changes({ type, what, who = "self" }, to) {
    const { state, player } = this;
    if (type === "give" || type === "recover") return this.#cardsTo(type) > 0;
    if (type === "reveal") return state.face_down_crises > 0;
    if (type !== "remove" && type !== "replace") return true;
    if (what in state) return state[what] > 0;
    const allies = state.players.filter((other, seat) => other !== player && (to ?? seat) === seat);
    return { self: [player], other: allies, all: state.players }[who].some((each) => holds(each, what));
  }
}

function holds(player, what) {
  const { emissions, resilience } = player;
  const kinds = { any_emission: emissions, any_resilience: resilience }[what];
  return kinds ? Object.values(kinds).some(Boolean) : { ...player, ...emissions, ...resilience }[what] > 0;
}
