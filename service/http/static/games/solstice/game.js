// Solstice: the board's state between draws, its keys, and what the first screen shows of it.

import { h } from "../../kit/dom.js";
import { findMove } from "../../kit/moves.js";
import { nameOf } from "../../kit/seats.js";
import { say } from "../../kit/words.js";
import { isWild, SEASONS } from "./cards.js";
import { centre } from "./centre.js";
import { opponents } from "./dwellers.js";
import { ownPlace } from "./hand.js";
import { dealSheet, seasonSheet } from "./sheets.js";

/** An Enter that was meant for a card must not sweep a deal's score away unread. */
const SCORE_SAFE_MS = 700;
const LETTERS = { p: "draw", g: "keep", s: "call", c: "catch" };

class Board {
  /** The place in the hand of the chosen card. */
  cursor = 0;
  /** A rainbow or storm that waits for its season. */
  wild = null;
  #position;
  #openedAt;
  #score;

  constructor(table) {
    this.table = table;
  }

  set(changes) {
    Object.assign(this, changes);
    this.table.redraw();
  }

  /** A card that does not fit is sent all the same, so that the server says why. */
  playCard({ moves, game, seat }, cursor) {
    const card = game.state.players[seat].hand[cursor];
    if (!card || !moves.length) return;
    const needsSeason = isWild(card) && findMove(moves, { type: "play", card });
    this.set({ cursor, wild: needsSeason ? card : null });
    if (!needsSeason) this.table.play({ type: "play", card, season: isWild(card) ? "spring" : undefined });
  }

  chooseSeason({ moves, game, seat }, season) {
    const card = this.wild ?? game.state.players[seat].hand[this.cursor];
    const move = findMove(moves, { type: "choose_season", season }) ?? findMove(moves, { card, season });
    if (move) this.table.play(move);
  }

  prompt({ game, moves }) {
    const may = (type) => findMove(moves, { type });
    const { pending_draw: total, has_drawn: hasDrawn } = game.state;
    if (may("catch")) {
      const name = nameOf(game, may("catch").target);
      return say(
        `${name} forgot to call: click the portrait!`,
        `${name} n’a rien dit : cliquez son portrait !`,
      );
    }
    if (may("call")) return say("Call “Solstice!”", "Criez « Solstice ! »");
    if (this.wild || may("choose_season")) return say("Choose the season.", "Choisissez la saison.");
    if (!may("play")) {
      if (may("keep")) return say("That card does not fit: keep it.", "Cette carte ne va pas : gardez-la.");
      if (total && may("draw")) return say(`Draw ${total}.`, `Piochez ${total} cartes.`);
      return may("draw") && say("Nothing fits: click the pile.", "Rien ne va : cliquez la pioche.");
    }
    if (hasDrawn) return say("Play the card you drew, or keep it.", "Jouez la carte piochée, ou gardez-la.");
    if (total) return say(`Stack a card, or draw ${total}.`, `Cumulez, ou piochez ${total} cartes.`);
    return say("Play a card, or draw.", "Jouez une carte, ou piochez.");
  }

  key(event, scene) {
    if (this.#unreadDeal(scene)) return this.#keyOverScore(event);
    const hand = scene.game.state.players[scene.seat]?.hand;
    if (!hand?.length || scene.game.status !== "running") return false;
    const type = LETTERS[event.key.toLowerCase()];
    // On a French keyboard the digits need Shift, so their keys count too.
    const season = Object.keys(SEASONS).find(
      (_, at) => event.key === `${at + 1}` || event.code === `Digit${at + 1}`,
    );
    const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const move = type && findMove(scene.moves, { type });
    if (move) this.table.play(move);
    else if (season) this.chooseSeason(scene, season);
    else if (stride) this.set({ cursor: (this.cursor + stride + hand.length) % hand.length, wild: null });
    else if (event.key === "Enter") this.playCard(scene, this.cursor);
    else if (event.key === "Escape") this.set({ wild: null });
    else return false;
    // Otherwise the next Enter would press whichever button last had the focus.
    document.querySelector(".solstice .hand").focus({ preventScroll: true });
    return true;
  }

  #keyOverScore(event) {
    if (!["Enter", " ", "Escape"].includes(event.key)) return false;
    if (performance.now() - this.#score.since > SCORE_SAFE_MS) this.#markRead();
    return true;
  }

  #markRead = () => {
    this.table.remember("read", this.#score.seq);
    this.table.redraw();
  };

  /** The end of the last deal, until the viewer has put its score away. */
  #unreadDeal({ events, seat, game, live }) {
    const ended = events.findLast(({ type }) => type === "deal_ended");
    if (!ended || game.status !== "running") return null;
    if (!live) return ended.commit === game.version ? ended : null;
    const missed =
      seat === null || events.some((event) => event.seq > ended.seq && event.move && event.seat === seat);
    const stale = ended.seq <= this.#openedAt && missed;
    return stale || ended.seq <= (this.table.recall("read") ?? 0) ? null : ended;
  }

  /** With each new decision the cursor goes to a card that can be played. */
  #followTurn({ game, seat, moves }) {
    const hand = game.state.players[seat]?.hand ?? [];
    const position = `${game.you?.decision} ${hand}`;
    if (position === this.#position) return;
    this.#position = position;
    this.wild = null;
    const fits = (card) => findMove(moves, { type: "play", card });
    if (game.state.drawn) this.cursor = hand.lastIndexOf(game.state.drawn);
    else if (!hand[this.cursor] || !fits(hand[this.cursor])) this.cursor = Math.max(0, hand.findIndex(fits));
  }

  view(scene) {
    const { game, seat, moves, live } = scene;
    this.#openedAt ??= game.version;
    this.#followTurn(scene);
    const ended = this.#unreadDeal(scene);
    if (ended && ended.seq !== this.#score?.seq) this.#score = { seq: ended.seq, since: performance.now() };
    const asksSeason = !ended && (this.wild || findMove(moves, { type: "choose_season" }));
    const cancel = this.wild && (() => this.set({ wild: null }));
    const inert = live && Boolean(ended);
    return h(
      "div.solstice",
      { class: { [game.state.season ?? "unseasoned"]: true } },
      h(
        "div.circle",
        { inert },
        opponents(scene, this.table.play),
        centre(scene, this.table.play),
        seat !== null && ownPlace(scene, this),
      ),
      asksSeason && seasonSheet((season) => this.chooseSeason(scene, season), cancel),
      ended && dealSheet(scene, ended, live && this.#markRead),
    );
  }
}

export default {
  tagline: say(
    "Match the seasons and empty your hand before the forest folk do.",
    "Suivez les saisons et videz votre main avant les habitants de la forêt.",
  ),
  seats: 3,
  names: say(["Hedgehog", "Fox", "Owl", "Badger"], ["Hérisson", "Renard", "Hibou", "Blaireau"]),
  paceMs: 1100,
  options: {
    target: { label: say("Points to win", "Points pour gagner") },
    stacking: { label: say("Stacking: answer a +2 or +4 with another", "Cumul : répondre à un +2 ou un +4") },
    auto_call: { label: say("Call “Solstice!” for everyone", "« Solstice ! » automatique pour tous") },
  },
  help: [
    say(
      "Click a card to play it, the pile to draw, and the portrait of someone who forgot to call to catch them.",
      "Cliquez une carte pour la jouer, la pioche pour piocher, et le portrait d’un étourdi pour l’attraper.",
    ),
  ],
  keys: [
    ["← →", say("Choose a card", "Choisir une carte")],
    [say("Enter", "Entrée"), say("Play it", "La jouer")],
    ["P", say("Draw", "Piocher")],
    ["G", say("Keep the card drawn", "Garder la carte piochée")],
    ["S", say("Call “Solstice!”", "Crier « Solstice ! »")],
    ["C", say("Catch", "Attraper")],
    ["1 – 4", say("Spring, summer, autumn, winter", "Printemps, été, automne, hiver")],
  ],
  board: (table) => new Board(table),
};
