// The screen of a game as it is played or watched.

import { admit } from "../client/admission.js";
import { get, Problem } from "../client/api.js";
import { Feed, hasEnded } from "../client/feed.js";
import { forgetSeat, savedGame, saveSeat, saveSummary, tokenOf } from "../client/saved.js";
import { button } from "../kit/controls.js";
import { closeDialogs, guarded, toast } from "../kit/dialog.js";
import { h, render } from "../kit/dom.js";
import { masthead } from "../kit/masthead.js";
import { nameOf } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { Alerts, noteInSight, setTitle, watchOtherGames, YOUR_TURN } from "../players/alerts.js";
import { about } from "./about.js";
import { banks } from "./banks.js";
import { cover } from "./cover.js";
import { pauseButton } from "./hosting.js";
import { journal } from "./journal.js";
import { Player } from "./player.js";
import { resultSheet } from "./result.js";
import { Stage } from "./stage.js";
import { standInNotice } from "./stand-in.js";
import { adviceBar, awaitedAmong, isAwaited, statusLine } from "./status.js";
import { rulesTool, tools } from "./tools.js";
import { waitingRoom } from "./waiting.js";

export async function show({ root, id, secrets, fail }) {
  const { game, token } = await admit(id, secrets);
  await new LiveTable(root, fail).open(game, token);
  noteInSight(game.id);
  watchOtherGames(game.id);
}

class LiveTable {
  #savedStatus;
  /** Whether the cover of a shared screen is down. */
  #covered = false;
  /** The other seat of this browser that the game waited for when it last changed. */
  #next;
  #alerts = new Alerts();

  constructor(root, fail) {
    Object.assign(this, { root, fail });
  }

  async open(game, token) {
    const redraw = () => this.draw();
    this.stage = await Stage.open(game, { play: (move) => this.player.play(move), redraw });
    // Whoever opens the page may not be the one who left it.
    this.#covered = this.#sharesSecrets(game);
    this.#follow(game, token);
  }

  /** Carry on as a seat whose token this browser holds. */
  sitAt = guarded(async (seat) => {
    const { id } = this.feed.game;
    const token = savedGame(id).tokens[seat];
    const game = await get(this.feed.path, { token });
    saveSeat(id, seat, token);
    this.#covered = false;
    this.#follow(game, token);
  });

  /** Give up a seat whose token has ended. With nothing else in this game, the player goes home. */
  getUp = async (seat) => {
    const { id } = this.feed.game;
    this.feed.close();
    forgetSeat(id, seat);
    if (tokenOf(savedGame(id))) await this.#readmit().catch(this.fail);
    else location.assign("/");
  };

  async #readmit() {
    const { game, token } = await admit(this.feed.game.id, new URLSearchParams());
    this.#follow(game, token);
  }

  /** The host has freed this seat, or its player has left on another device. */
  async #loseSeat({ id, you }) {
    const detail = say(
      "You no longer have a seat in this game.",
      "Vous n’avez plus de place dans cette partie.",
    );
    forgetSeat(id, you.seat);
    try {
      await this.#readmit();
      toast(detail);
    } catch (problem) {
      this.fail(problem.status === 404 ? new Problem({ status: 404, detail }) : problem);
    }
  }

  #follow(game, token) {
    this.feed?.close();
    const failed = (problem) => {
      this.feed.close();
      const { status, you } = this.feed.game;
      if (status === "waiting" && you && [401, 404].includes(problem.status)) this.#loseSeat(this.feed.game);
      else this.fail(problem);
    };
    this.feed = new Feed(game, token, { changed: () => this.#changed(), failed });
    this.player = new Player(this.feed);
    this.#next = this.#nextSeatHere();
    this.draw();
  }

  #changed() {
    const { game, token } = this.feed;
    if (token && game.status !== this.#savedStatus) saveSummary(game);
    this.#savedStatus = game.status;
    const [last, next] = [this.#next, this.#nextSeatHere()];
    this.#next = next;
    if (next !== undefined && next !== last && this.#sharesSecrets(game)) return this.#cover();
    this.draw();
    if (next !== undefined && savedGame(game.id).shared && !this.stage.kind.has_secrets) this.sitAt(next);
  }

  #sharesSecrets(game) {
    return Boolean(savedGame(game.id).shared) && this.stage.kind.has_secrets;
  }

  #nextSeatHere() {
    const { game } = this.feed;
    return isAwaited(game) ? undefined : awaitedAmong(game, savedGame(game.id).tokens)[0];
  }

  #cover() {
    this.#covered = true;
    closeDialogs();
    toast();
    this.draw();
  }

  draw() {
    const { game } = this.feed;
    const awaited = isAwaited(game) || this.#next !== undefined;
    setTitle(awaited && YOUR_TURN, this.stage.kind.title);
    this.#alerts.update(awaited ? [game] : []);
    if (this.#covered && game.status === "running") this.#drawCover();
    else this.#drawTable();
  }

  #main(...content) {
    const { version, status } = this.feed.game;
    const props = { "aria-busy": this.player.busy, "data-version": version, "data-status": status };
    return h("main.table", props, content);
  }

  #drawCover() {
    const { stage, feed } = this;
    const game = { ...feed.game, you: null };
    const seats = Object.keys(savedGame(game.id).tokens).map(Number);
    stage.hide();
    render(this.root, [
      masthead(stage.kind.title, rulesTool(game, stage)),
      this.#main(
        h(
          "div.play-area",
          h("div.status-bar", statusLine(game, feed.connected), pauseButton(feed)),
          cover(game, seats, this.sitAt),
        ),
      ),
    ]);
  }

  #drawTable() {
    const { stage, player, feed } = this;
    const { game, events } = feed;
    const hint = player.advice?.moves?.[0]?.move;
    const latest = { game, events, seat: game.you?.seat ?? null, moves: player.moves, hint, live: true };
    const scene = stage.board.delay?.(latest) ?? latest;
    const board = stage.view(scene);
    render(this.root, [
      masthead(stage.kind.title, tools(game, stage, player)),
      this.#main(
        h(
          "div.play-area",
          h(
            "div.status-bar",
            statusLine(game, feed.connected, stage.board.prompt?.(scene)),
            !game.you && !hasEnded(game) && h("span.watching", say("You are watching", "Vous regardez")),
            this.#handOver(game),
            pauseButton(feed),
          ),
          banks(game, true),
          standInNotice(latest),
          game.status === "waiting" && waitingRoom(feed, stage.module, this),
          hasEnded(game) && resultSheet(feed, stage),
          board,
        ),
        journal(scene, stage, [adviceBar(player.advice, stage, latest), about(game)]),
      ),
    ]);
    stage.keepFocus();
  }

  /** Where seats move at once, the screen can change hands before this seat has finished. */
  #handOver(game) {
    const seat = awaitedAmong(game, savedGame(game.id).tokens).find((each) => each !== game.you?.seat);
    if (seat === undefined) return null;
    const props = { class: { primary: !isAwaited(game) } };
    if (this.#sharesSecrets(game)) {
      return button(say("Pass the screen", "Passer l’écran"), () => this.#cover(), props);
    }
    const name = nameOf(game, seat);
    return button(say(`Play as ${name}`, `Jouer pour ${name}`), () => this.sitAt(seat), props);
  }
}
