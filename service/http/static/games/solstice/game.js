// Solstice: the board's state between draws, its keys, and what the first screen shows of it.

import { h } from "../../kit/dom.js";
import { findMove } from "../../kit/moves.js";
import { isPlaying, withRecap } from "../../kit/recap.js";
import { say } from "../../kit/words.js";
import { isWild, SEASONS } from "./cards.js";
import { centre } from "./centre.js";
import { opponents } from "./dwellers.js";
import { ownPlace } from "./hand.js";
import { Interval } from "./interval.js";
import { prompt } from "./prompt.js";
import { rules } from "./rules.js";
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
  #score;

  constructor(table) {
    this.table = table;
    this.interval = new Interval(table);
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

  delay(scene) {
    return this.interval.delay(scene);
  }

  prompt(scene) {
    if (!this.interval.holding) return prompt(scene, this.wild);
    return this.interval.unread(scene)
      ? say("Read the score, then go on.", "Lisez le score, puis continuez.")
      : say("The deal opens…", "La manche commence…");
  }

  key(event, scene) {
    if (isPlaying(scene) && this.interval.unread(scene)) return this.#keyOverScore(event);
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

  #markRead = () => this.interval.bookmark.readUpTo(this.#score);

  /** With each new decision the cursor goes to a card that can be played. A call leaves the choice as it is. */
  #followTurn({ game, seat, moves }) {
    const hand = game.state.players[seat]?.hand ?? [];
    const fits = (card) => findMove(moves, { type: "play", card });
    const position = `${seat} ${game.state.discard_pile} ${hand} ${hand.filter(fits)}`;
    if (position === this.#position) return;
    this.#position = position;
    this.wild = null;
    if (game.state.drawn) this.cursor = hand.lastIndexOf(game.state.drawn);
    else if (!hand[this.cursor] || !fits(hand[this.cursor])) this.cursor = Math.max(0, hand.findIndex(fits));
  }

  view(scene) {
    const { game, seat, moves, live } = scene;
    this.#followTurn(scene);
    const ended = this.interval.unread(scene);
    if (ended && ended.seq !== this.#score?.seq) this.#score = { seq: ended.seq, since: performance.now() };
    const waits = Boolean(ended) && isPlaying(scene);
    const asksSeason = this.wild || findMove(moves, { type: "choose_season" });
    const cancel = this.wild && (() => this.set({ wild: null }));
    return withRecap(
      ended && dealSheet(scene, ended, { waits, putAway: live && this.#markRead }),
      waits,
      h(
        "div.solstice",
        { class: { [game.state.season ?? "unseasoned"]: true } },
        h(
          "div.circle",
          opponents(scene, this.table.play),
          centre(scene, this.table.play),
          seat !== null && ownPlace(scene, this),
        ),
        asksSeason && seasonSheet((season) => this.chooseSeason(scene, season), cancel),
      ),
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
  rules,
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
