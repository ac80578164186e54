// A tournament, live: its standings, its crosstable and its games.

import { get, post, sleep } from "../client/api.js";
import { recall, remember } from "../client/saved.js";
import { button } from "../kit/controls.js";
import { confirmThen, guarded, toast } from "../kit/dialog.js";
import { h, render } from "../kit/dom.js";
import { masthead } from "../kit/masthead.js";
import { say } from "../kit/words.js";
import { FORMATS, progressOf, STATUSES, titleOf } from "./summary.js";
import { crosstable, standings } from "./tables.js";
import { TournamentGames } from "./tournament-games.js";

const WAIT_SECONDS = 25;
/** A quick tournament changes many times a second, which nobody could read. */
const PAUSE_MS = 500;
const RETRY_MS = 2000;

export async function show({ root, id, secrets }) {
  const path = `/v1/tournaments/${id}`;
  let { tournament, token } = await admit(id, secrets.get("token"));
  let offline = false;
  const kind = await get(`/v1/kinds/${tournament.kind}`);
  const games = new TournamentGames(id, token, draw);
  const cancel = guarded(async () => take(await post(`${path}/cancel`, {}, { token })));

  function take(latest) {
    if (latest.version > tournament.version) tournament = latest;
    draw();
  }

  function draw() {
    const stop = say("Stop", "Arrêter");
    const ask = () => confirmThen(say("Start no more games?", "Ne plus lancer de parties ?"), stop, cancel);
    const running = tournament.status === "running";
    render(root, [
      masthead(
        kind.title,
        h("a.button.quiet", { href: `/bots/${kind.kind}` }, say("Bots", "Robots")),
        token && running && button(stop, ask, { class: { quiet: true } }),
      ),
      h(
        "main.bots",
        heading(tournament, offline),
        h(
          "section.panel",
          h("h3", say("Standings", "Classement")),
          standings(tournament),
          running && tournament.format === "ladder" && howToEnter(id),
        ),
        tournament.crosstable.flat().some(Boolean) && meetings(tournament),
        games.view(tournament),
      ),
    ]);
  }

  document.title = `${titleOf(tournament)} · Treering`;
  draw();
  while (tournament.status === "running" || tournament.games.running) {
    await sleep(offline ? RETRY_MS : PAUSE_MS);
    const query = { after: tournament.version, wait: offline ? 0 : WAIT_SECONDS };
    const latest = await get(path, { token, query }).catch((problem) => {
      if (!problem.passing) throw problem;
    });
    offline = !latest;
    take(latest ?? tournament);
  }
}

/** Read it with the token of the link, or else the one that this browser kept, or else with none. */
async function admit(id, given) {
  const path = `/v1/tournaments/${id}`;
  for (const token of [given, recall(`tournament.${id}`)].filter(Boolean)) {
    try {
      const tournament = await get(path, { token });
      remember(`tournament.${id}`, token);
      return { tournament, token };
    } catch (problem) {
      if (problem.status === 401)
        toast(say("This is not the host’s token.", "Ce jeton n’est pas celui de l’hôte."));
      else if (problem.status !== 404) throw problem;
    }
  }
  return { tournament: await get(path) };
}

function heading(tournament, offline) {
  const { format, status, games } = tournament;
  const facts = [
    tournament.name?.trim() && FORMATS[format],
    offline ? say("Reconnecting…", "Reconnexion…") : STATUSES[status],
    progressOf(tournament),
    games.aborted && say(`Aborted: ${games.aborted}`, `Interrompues : ${games.aborted}`),
  ];
  const label = say("Progress", "Avancement");
  return h(
    "header",
    h("h2", h("bdi", titleOf(tournament))),
    h("p", facts.filter(Boolean).join(" · ")),
    games.total !== null && h("progress", { max: games.total, value: games.finished, "aria-label": label }),
  );
}

function meetings(tournament) {
  const key = say(
    "The row’s score against the column: 1 for each game in which it ranked higher, and half for a tie.",
    "Le score de la ligne contre la colonne : 1 par partie où elle finit devant, et un demi par égalité.",
  );
  return h(
    "section.panel",
    h("h3", say("Crosstable", "Grille des rencontres")),
    crosstable(tournament),
    h("p", key),
  );
}

function howToEnter(id) {
  const command = `treering bot mybot:choose --server ${location.origin} --enter ${id}`;
  return h("p", say("To enter your bot: ", "Pour inscrire votre robot : "), h("code", command));
}
