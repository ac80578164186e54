// The screen of a game as it is played or watched.

import { admit } from "../client/admission.js";
import { get } from "../client/api.js";
import { Feed, hasEnded } from "../client/feed.js";
import { savedGame, saveSeat, saveSummary } from "../client/saved.js";
import { button } from "../kit/controls.js";
import { guarded } from "../kit/dialog.js";
import { h, render } from "../kit/dom.js";
import { masthead } from "../kit/masthead.js";
import { nameOf } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { journal } from "./journal.js";
import { Player } from "./player.js";
import { resultSheet } from "./result.js";
import { Stage } from "./stage.js";
import { adviceBar, isAwaited, statusLine } from "./status.js";
import { tools } from "./tools.js";
import { waitingRoom } from "./waiting.js";

export async function show({ root, id, secrets, fail }) {
  const { game, token } = await admit(id, secrets);
  await new LiveTable(root, fail).open(game, token);
}

class LiveTable {
  #savedStatus;

  constructor(root, fail) {
    Object.assign(this, { root, fail });
  }

  async open(game, token) {
    const redraw = () => this.draw();
    this.stage = await Stage.open(game, { play: (move) => this.player.play(move), redraw });
    this.#follow(game, token);
  }

  /** Carry on as another seat whose token this browser holds. */
  sitAt = guarded(async (seat) => {
    const { id } = this.feed.game;
    const token = savedGame(id).tokens[seat];
    const game = await get(this.feed.path, { token });
    saveSeat(id, seat, token);
    this.#follow(game, token);
  });

  #follow(game, token) {
    this.feed?.close();
    const failed = (problem) => {
      this.feed.close();
      this.fail(problem);
    };
    this.feed = new Feed(game, token, { changed: () => this.#changed(), failed });
    this.player = new Player(this.feed);
    this.draw();
  }

  #changed() {
    const { game, token } = this.feed;
    if (token && game.status !== this.#savedStatus) saveSummary(game);
    this.#savedStatus = game.status;
    this.draw();
    // With secrets the next player asks for their seat, once the last has looked away.
    const next = this.#nextSeatHere();
    if (next !== undefined && savedGame(game.id).shared && !this.stage.kind.has_secrets) this.sitAt(next);
  }

  #nextSeatHere() {
    const { game } = this.feed;
    const { tokens } = savedGame(game.id);
    return isAwaited(game) ? undefined : game.to_move.find((seat) => tokens[seat] && seat !== game.you?.seat);
  }

  draw() {
    const { stage, player, feed } = this;
    const { game, events } = feed;
    const hint = player.advice?.moves?.[0]?.move;
    const latest = { game, events, seat: game.you?.seat ?? null, moves: player.moves, hint, live: true };
    const scene = stage.board.delay?.(latest) ?? latest;
    const next = this.#nextSeatHere();
    const handOver = (seat) => say(`Play as ${nameOf(game, seat)}`, `Jouer pour ${nameOf(game, seat)}`);
    const board = stage.view(scene);
    document.title = `${isAwaited(game) ? "● " : ""}${stage.kind.title} · Treering`;
    render(this.root, [
      masthead(stage.kind.title, tools(game, stage, player)),
      h(
        "main.table",
        { "aria-busy": player.busy, "data-version": game.version, "data-status": game.status },
        h(
          "div.play-area",
          h(
            "div.status-bar",
            statusLine(game, feed.connected, stage.board.prompt?.(scene)),
            next !== undefined &&
              button(handOver(next), () => this.sitAt(next), { class: { primary: true } }),
          ),
          game.status === "waiting" && waitingRoom(feed, this.sitAt),
          hasEnded(game) && resultSheet(feed, stage),
          board,
        ),
        journal(scene, stage, adviceBar(player.advice, stage, latest)),
      ),
    ]);
    stage.keepFocus();
  }
}
