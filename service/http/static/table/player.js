// What a seat asks of the server: moves, undo, hints and resignation.

import { get, post, send } from "../client/api.js";
import { toast } from "../kit/dialog.js";
import { findMove } from "../kit/moves.js";
import { say } from "../kit/words.js";

const HINTS_SHOWN = 3;
const NO_UNDO = {
  clock: say(
    "Moves cannot be taken back in a game with a clock.",
    "On ne reprend pas un coup dans une partie à la pendule.",
  ),
  paused: say("The game is paused.", "La partie est en pause."),
  nothing: say("You have no move to take back.", "Vous n’avez aucun coup à reprendre."),
  overtaken: say(
    "Another player has moved since, so your move stands.",
    "Un autre joueur a joué depuis : votre coup est définitif.",
  ),
};

export class Player {
  #sending;
  #advice;

  constructor(feed) {
    this.feed = feed;
  }

  get busy() {
    return Boolean(this.#sending);
  }

  /** The legal moves, which leaves none in a game that is not running, or after resigning. */
  get moves() {
    const { status, you, seats } = this.feed.game;
    return status === "running" && you && !seats[you.seat].resigned ? you.legal_moves : [];
  }

  /** Resolves to whether the move was made. */
  async play(move) {
    const name = JSON.stringify(move);
    if (this.#sending) {
      // Another move made in haste, such as a call just after a card, waits its turn. The same one is a slip.
      if (this.#sending.name === name) return false;
      await this.#sending.done;
      return Boolean(findMove(this.moves, move)) && this.play(move);
    }
    return this.#command("moves", { move, decision: this.feed.game.you?.decision ?? undefined }, name);
  }

  /** Why this seat cannot undo, or null. The server may refuse for other reasons, and then gives them. */
  get undoObstacle() {
    const { game, events } = this.feed;
    if (game.seats.some(({ move_seconds, time_bank }) => move_seconds || time_bank)) return NO_UNDO.clock;
    if (game.paused) return NO_UNDO.paused;
    const cancelled = new Set(
      events.flatMap(({ type, data }) => (type === "move_undone" ? data.events : [])),
    );
    const moves = events.filter(({ move, seq }) => move && !cancelled.has(seq));
    if (!moves.some(({ seat }) => seat === game.you.seat)) return NO_UNDO.nothing;
    return moves.at(-1).seat === game.you.seat ? null : NO_UNDO.overtaken;
  }

  undo() {
    if (!this.busy) this.#command("undo", { expected_version: this.feed.game.version });
  }

  resign() {
    this.#command("resign", {});
  }

  /** `{ moves }` for the decision at hand if it was asked for, without `moves` while the server thinks. */
  get advice() {
    const advice = this.#advice;
    if (!advice || advice.decision !== this.feed.game.you?.decision) return null;
    return {
      unit: advice.unit,
      moves: advice.moves?.filter(({ move }) => findMove(this.moves, move)).slice(0, HINTS_SHOWN),
    };
  }

  async askForHint() {
    const { path, token, game } = this.feed;
    const advice = { decision: game.you.decision };
    this.#advice = advice;
    this.feed.changed();
    try {
      const place = (await send(`${path}/hints`, { method: "POST", token })).headers.get("Location");
      while (this.advice && this.#advice === advice && !advice.moves) {
        const hint = await get(place, { token, query: { wait: 20 } });
        if (hint.status === "failed")
          throw new Error(say("No hint could be found.", "Aucun conseil n’a été trouvé."));
        if (hint.status === "ready") Object.assign(advice, { moves: hint.moves, unit: hint.unit });
      }
    } catch (problem) {
      this.#advice = null;
      toast(problem.message);
    }
    this.feed.changed();
  }

  #command(route, body, name = route) {
    const done = this.#send(route, body).finally(() => {
      this.#sending = null;
      this.feed.changed();
    });
    this.#sending = { name, done };
    toast();
    this.feed.changed();
    return done;
  }

  async #send(route, body) {
    const { feed } = this;
    try {
      feed.accept(await post(`${feed.path}/${route}`, body, { token: feed.token }));
      return true;
    } catch (problem) {
      toast(problem.message);
      // The refusal may mean that the board is behind. If this fails too, the stream will catch up.
      if (!problem.passing) await feed.refresh().catch(() => null);
      return false;
    }
  }
}
