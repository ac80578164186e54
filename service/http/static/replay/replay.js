// The screen that walks through a game's past.

import { admit } from "../client/admission.js";
import { get } from "../client/api.js";
import { EVENTS_KEPT, hasEnded } from "../client/feed.js";
import { enter, savedGame } from "../client/saved.js";
import { acceptDroppedFiles } from "../home/importing.js";
import { field, iconButton, select } from "../kit/controls.js";
import { guarded, toast } from "../kit/dialog.js";
import { h, render } from "../kit/dom.js";
import { masthead } from "../kit/masthead.js";
import { nameOf } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { about } from "../table/about.js";
import { banks } from "../table/banks.js";
import { journal } from "../table/journal.js";
import { Stage } from "../table/stage.js";
import { rulesTool, tool, tournamentTool } from "../table/tools.js";
import { Analysis } from "./analysis.js";
import { chart } from "./chart.js";
import { download, firstEnding, forkObstacle, openFork } from "./copies.js";
import { Reel } from "./reel.js";
import { analysisPanel, verdictBar } from "./verdicts.js";

const SPEEDS = [1, 3, 10];
const ALL = "all";

export async function show({ root, id, secrets }) {
  const { game, token } = await asViewer(await admit(id, secrets));
  const query = new URLSearchParams(location.search);
  const replay = new Replay(root, game, token);
  await replay.open(Number(query.get("at")));
  if (query.has("analysis") && hasEnded(game)) replay.analysis.ask();
  acceptDroppedFiles();
}

/** Anyone may be looking at a shared screen, so until the end it shows what the host sees, which is no secret. */
async function asViewer({ game, token }) {
  const { shared, host } = savedGame(game.id);
  if (!shared || hasEnded(game)) return { game, token };
  return { game: await get(`/v1/games/${game.id}`, { token: host }), token: host };
}

class Replay {
  speed = 1;
  playing = false;
  #loading = false;
  #nextStep;
  #addressChange;
  #reels = new Map();

  constructor(root, latest, token) {
    Object.assign(this, { root, latest, token, viewer: hasEnded(latest) ? ALL : null });
    this.analysis = new Analysis(latest, token, () => {
      this.draw();
      if (!this.playing) this.#scheduleNext();
    });
  }

  async open(at) {
    [this.stage, this.reel, { changes: this.scores }] = await Promise.all([
      Stage.open(this.latest, { play: async () => false, redraw: () => this.draw() }),
      this.#reelFor(this.viewer),
      get(`/v1/games/${this.latest.id}/scores`, { token: this.token }),
    ]);
    this.step = this.reel.stepAt(at);
    this.game = await this.reel.documentAt(this.step);
    document.title = `${say("Replay", "Revoir")} · ${this.stage.kind.title} · Treering`;
    addEventListener("keydown", (event) => this.#key(event));
    this.draw();
  }

  async #reelFor(viewer) {
    const query = viewer === ALL ? { reveal: true } : { view_as: viewer };
    if (!this.#reels.has(viewer)) this.#reels.set(viewer, await Reel.load(this.latest, this.token, query));
    return this.#reels.get(viewer);
  }

  async #lookAs(viewer) {
    this.viewer = viewer;
    const reel = await this.#reelFor(viewer).catch((problem) => toast(problem.message));
    if (!reel || viewer !== this.viewer) return;
    this.reel = reel;
    this.#load();
  }

  /** Go to the table on which a move was made, as its seat saw it. */
  #show = ({ seq, seat }) => {
    this.#go(this.reel.stepAt(seq - 1));
    this.#lookAs(seat);
  };

  get #lastStep() {
    return this.reel.steps.length - 1;
  }

  #go(step, playing = false) {
    clearTimeout(this.#nextStep);
    this.step = Math.max(0, Math.min(step, this.#lastStep));
    this.playing = playing && this.step < this.#lastStep;
    this.#load();
  }

  /** One request at a time: a drag passes far more steps than are worth fetching. */
  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    try {
      for (let reel, step; reel !== this.reel || step !== this.step; this.draw()) {
        ({ reel, step } = this);
        this.game = await reel.documentAt(step);
      }
    } catch (problem) {
      toast(problem.message);
      this.step = this.reel.stepAt(this.game.version);
      this.playing = false;
    }
    this.#loading = false;
    this.draw();
    this.#scheduleNext();
  }

  #scheduleNext() {
    clearTimeout(this.#nextStep);
    clearTimeout(this.#addressChange);
    const pause = this.stage.module.paceMs / this.speed;
    if (this.playing) this.#nextStep = setTimeout(() => this.#go(this.step + 1, true), pause);
    // Browsers limit how often a page may change its address.
    else this.#addressChange = setTimeout(() => history.replaceState(null, "", this.#query), 350);
  }

  get #query() {
    return `?at=${this.game.version}${this.analysis.report ? "&analysis" : ""}`;
  }

  /** From a point that cannot be played on, it first goes back to the last one that can. */
  #fork = guarded(async () => {
    const { reel, latest, token } = this;
    const seat = this.game.you?.seat ?? latest.you?.seat;
    const ending = firstEnding(reel.events.slice(0, this.game.version), seat);
    const step = ending ? Math.max(0, reel.stepAt(ending.commit) - 1) : reel.stepAt(this.game.version);
    this.#go(step);
    openFork(await reel.documentAt(step), { seat, ending, token });
  });

  #playOrPause = () => this.#go(this.step === this.#lastStep ? 0 : this.step, !this.playing);

  #key(event) {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest("dialog, select, pre")) return;
    const step = { ArrowLeft: this.step - 1, ArrowRight: this.step + 1, Home: 0, End: this.#lastStep }[
      event.key
    ];
    if (step !== undefined) this.#go(step);
    else if (event.key === " " && !event.target.closest("button, summary")) this.#playOrPause();
    else return;
    event.preventDefault();
  }

  draw() {
    const { analysis, game, latest, stage, reel, token } = this;
    const events = reel.events.slice(Math.max(0, game.version - EVENTS_KEPT), game.version);
    const seat = game.you?.seat ?? null;
    const next = analysis.moveAfter(game.version);
    const hint = next?.loss > 0 && next.seat === seat ? next.best : undefined;
    const scene = { game, events, seat, moves: [], hint, live: false };
    const actions = { seek: (seq) => this.#go(reel.stepAt(seq)), show: this.#show, playOn: this.#fork };
    render(this.root, [
      masthead(
        stage.kind.title,
        tool("fork", say("Fork from here", "Reprendre d’ici"), this.#fork, forkObstacle(latest, stage.kind)),
        tool("download", say("Export", "Exporter"), () => download(latest, token)),
        rulesTool(game, stage),
        latest.tournament && tournamentTool(latest),
        tool("table", say("To the table", "À la table"), () => enter(latest.id)),
      ),
      h(
        "main.table.replay",
        { "aria-busy": this.#loading, "data-version": game.version },
        h(
          "div.play-area",
          this.#scrubber(),
          verdictBar(analysis, game, Boolean(hint), actions),
          banks(game, false),
          stage.view(scene),
        ),
        journal(scene, stage, [
          about(latest),
          this.viewer !== null && this.#viewerChoice(),
          hasEnded(latest) && analysisPanel(analysis, latest, stage.kind, game.version, actions),
          !analysis.ready && chart(stage, latest, this.scores, game.version, actions.seek),
        ]),
      ),
    ]);
  }

  #scrubber() {
    const { step, playing, reel } = this;
    const to = (name, label, where) => iconButton(name, label, () => this.#go(where()));
    const setSpeed = (speed) => {
      this.speed = speed;
    };
    const speeds = SPEEDS.map((speed) => [speed, `×${speed}`]);
    const toggle = playing ? ["pause", "Pause"] : ["play", say("Play", "Lecture")];
    const told = reel.events.slice(reel.steps[step - 1] ?? 0, reel.steps[step]).map(({ text }) => text);
    return h(
      "div.scrubber",
      to("first", say("Start", "Début"), () => 0),
      to("back", say("Step back", "Reculer"), () => this.step - 1),
      iconButton(...toggle, this.#playOrPause, { key: "toggle", class: { round: true, toggle: true } }),
      to("forward", say("Step forward", "Avancer"), () => this.step + 1),
      to("last", say("End", "Fin"), () => this.#lastStep),
      h("input", {
        type: "range",
        max: this.#lastStep,
        value: step,
        "aria-label": say("Move", "Coup"),
        "aria-valuetext": `${step}. ${told[0]}`,
        oninput: ({ target }) => this.#go(Number(target.value)),
      }),
      h("span.position", `${step} / ${this.#lastStep}`),
      select(speeds, this.speed, setSpeed, { "aria-label": say("Speed", "Vitesse") }),
    );
  }

  #viewerChoice() {
    const choices = [
      [ALL, say("Everything", "Tout")],
      ...this.latest.seats.map(({ seat }) => {
        const name = nameOf(this.latest, seat);
        return [seat, say(`What ${name} saw`, `Ce que voyait ${name}`)];
      }),
    ];
    return field(
      say("Show", "Montrer"),
      select(choices, this.viewer, (viewer) => this.#lookAs(viewer)),
    );
  }
}
