// The bots of one kind of game: its leaderboard, its public bots and its public tournaments.

import { get } from "../client/api.js";
import { serverNow } from "../client/time.js";
import { button } from "../kit/controls.js";
import { guarded } from "../kit/dialog.js";
import { h, render } from "../kit/dom.js";
import { masthead } from "../kit/masthead.js";
import { language, say } from "../kit/words.js";
import { openChallenge } from "./challenge.js";
import { progressOf, STATUSES, titleOf } from "./summary.js";
import { leaderboard, rating } from "./tables.js";

const PAGE = 10;
const REFRESH_MS = 10_000;
const AGO = new Intl.RelativeTimeFormat(language);
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

export async function show({ root, id }) {
  const { kinds } = await get("/v1/kinds");
  const kind = kinds.find((each) => each.kind === id) ?? (id ? await get(`/v1/kinds/${id}`) : kinds[0]);
  const wanted = { bots: PAGE, tournaments: PAGE };

  async function refresh() {
    const [{ ratings }, bots, running, latest] = await Promise.all([
      get(`/v1/kinds/${kind.kind}/leaderboard`),
      firstOf("bots", wanted.bots, { kind: kind.kind }),
      firstOf("tournaments", 100, { kind: kind.kind, status: "running" }),
      firstOf("tournaments", wanted.tournaments, { kind: kind.kind }),
    ]);
    // A ladder may be far older than the tournaments that have ended, and still comes first.
    const tournaments = [
      ...running.items,
      ...latest.items.filter((one) => !running.items.some(({ id }) => id === one.id)),
    ];
    const more = (name) => {
      const showMore = guarded(() => {
        wanted[name] += 2 * PAGE;
        return refresh();
      });
      return button(say("More", "Plus"), showMore, { class: { quiet: true } });
    };
    render(root, [
      masthead(say("Bots", "Robots")),
      h(
        "main.bots",
        tabs(kinds, kind),
        section(
          say("Public bots", "Robots publics"),
          bots.items.length
            ? h(
                "ul.rows",
                bots.items.map((bot) => botRow(kind, bot)),
              )
            : noBots(),
          bots.more && more("bots"),
        ),
        section(
          say("Tournaments", "Tournois"),
          tournaments.length
            ? h("ul.rows", tournaments.map(tournamentRow))
            : h("p", say("No public tournament yet.", "Aucun tournoi public pour l’instant.")),
          latest.more && more("tournaments"),
        ),
        !kind.cooperative &&
          section(
            say("Leaderboard", "Classement général"),
            ratings.length
              ? leaderboard(ratings)
              : h("p", say("No rated game has ended yet.", "Aucune partie classée pour l’instant.")),
          ),
      ),
    ]);
  }

  await refresh();
  // After a failure the lists stay as they are until the next try.
  setInterval(() => document.hidden || refresh().catch(() => null), REFRESH_MS);
}

/** The first `count` of a list, over as many pages as that takes. */
async function firstOf(name, count, filters) {
  const items = [];
  let page = { more: true };
  while (page.more && items.length < count) {
    const query = { ...filters, cursor: page.next, limit: Math.min(100, count - items.length) };
    page = await get(`/v1/${name}`, { query });
    items.push(...page[name]);
  }
  return { items, more: page.more };
}

function tabs(kinds, chosen) {
  const tab = (kind) => {
    const props = { href: `/bots/${kind.kind}`, "aria-current": kind === chosen ? "page" : null };
    return h("a.button", { ...props, class: { primary: kind === chosen } }, kind.title);
  };
  return h("nav", { "aria-label": say("Games", "Jeux") }, kinds.map(tab));
}

function section(title, ...content) {
  return h("section.panel", { key: title, "aria-label": title }, h("h3", title), content);
}

function noBots() {
  const command = `treering bot mybot:choose --server ${location.origin} --public`;
  return h(
    "p",
    say("None yet. To add yours: ", "Aucun pour l’instant. Pour ajouter le vôtre : "),
    h("code", command),
  );
}

function botRow(kind, bot) {
  const rated = bot.ratings.find((each) => each.kind === kind.kind);
  const facts = [
    rated && `${say("Rating", "Cote")} ${rating(rated.rating)}`,
    lastAnswer(bot.last_answered_at),
  ];
  const name = { "aria-label": say(`Play ${bot.label}`, `Jouer avec ${bot.label}`) };
  return h(
    "li",
    { key: bot.id },
    h("span", h("strong", h("bdi", bot.label)), h("small", facts.filter(Boolean).join(" · "))),
    button(say("Play", "Jouer"), () => openChallenge(kind, bot), name),
  );
}

function lastAnswer(time) {
  if (!time) return say("Has never answered", "N’a jamais répondu");
  const age = serverNow() - Date.parse(time);
  const [unit, size] = UNITS.find(([, size]) => age >= size) ?? [];
  const when = unit ? AGO.format(-Math.floor(age / size), unit) : say("just now", "à l’instant");
  return say(`Answered ${when}`, `A répondu ${when}`);
}

function tournamentRow(tournament) {
  const { id, status } = tournament;
  return h(
    "li",
    { key: id },
    h(
      "a",
      { href: `/tournaments/${id}` },
      h("span", h("strong", h("bdi", titleOf(tournament))), h("small", progressOf(tournament))),
      h("em", { class: { live: status === "running" } }, STATUSES[status]),
    ),
  );
}
