// The games that wait for this browser's player to accept or decline.

import { say } from "../kit/words.js";
import { answerButtons } from "../players/challenges.js";
import { GameList } from "./lists.js";

/** They come in the same answer as the player's turns, so `yourGames` reads them. */
export class Challenges extends GameList {
  constructor(shelf, redraw, yourGames) {
    super(shelf, redraw);
    this.yourGames = yourGames;
  }

  get games() {
    return this.yourGames.challenges;
  }

  refresh() {
    return this.yourGames.refresh();
  }

  standing() {
    return null;
  }

  view() {
    const extra = (game) => answerButtons(game, () => this.refresh());
    return this.games.length > 0 && this.section(say("Challenges", "Défis"), null, { extra });
  }
}
