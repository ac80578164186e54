// The tables of results: a tournament's standings and crosstable, and a game's leaderboard.

import { h } from "../kit/dom.js";
import { LEVELS } from "../kit/seats.js";
import { language, say } from "../kit/words.js";

const PERCENT = new Intl.NumberFormat(language, { style: "percent" });
const POINTS = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });
const RATING = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export const number = (value) => POINTS.format(value);
export const rating = (value) => RATING.format(value);

/** A level's label is its id, which no bot's label can be. */
export function nameFor(label) {
  return Object.hasOwn(LEVELS, label) ? LEVELS[label] : label;
}

const WHO = [
  ["#", (row) => h("td.rank", row.rank)],
  [say("Entrant", "Concurrent"), entrant],
];
const GAMES = [say("Games", "Parties"), (row) => h("td", number(row.games))];
const WINS = [say("Wins", "Victoires"), (row) => h("td", number(row.wins))];
const RATED = [say("Rating", "Cote"), (row) => h("td.merit", rating(row.rating))];
const SCORED = ["Points", (row) => h("td.merit", number(row.points))];

export function standings({ format, standings: rows }) {
  return table(say("Standings", "Classement"), rows, [
    ...WHO,
    format === "ladder" ? RATED : SCORED,
    GAMES,
    WINS,
    [say("Forfeits", "Forfaits"), (row) => h("td", number(row.forfeits))],
    [say("Win rate, with its 95% interval", "Taux de victoire et intervalle à 95 %"), winRate],
  ]);
}

export function leaderboard(rows) {
  return table(say("Leaderboard", "Classement général"), rows, [...WHO, RATED, GAMES, WINS]);
}

export function crosstable({ standings: rows, crosstable: cells }) {
  const against = (other, column) => [
    h("abbr", { title: nameFor(other.label) }, column + 1),
    (_, index) => headToHead(cells[index][column], index === column),
  ];
  return table(say("Crosstable", "Grille des rencontres"), rows, [
    ["#", (_, index) => h("td.rank", index + 1)],
    WHO[1],
    ...rows.map(against),
  ]);
}

/** A column is its heading and a function that draws a row's cell. A wide table scrolls by itself. */
function table(name, rows, columns) {
  const headings = columns.map(([heading]) => h("th", { scope: "col" }, heading));
  const line = (row, index) =>
    h(
      "tr",
      { key: row.id },
      columns.map(([, cell]) => cell(row, index)),
    );
  return h(
    "div.results",
    { tabindex: 0 },
    h("table", { "aria-label": name }, h("thead", h("tr", headings)), h("tbody", rows.map(line))),
  );
}

function entrant({ type, label, resting }) {
  const why = say("It plays again once it answers.", "Il rejouera dès qu’il répondra.");
  return h(
    "th",
    { scope: "row" },
    h("bdi", { title: nameFor(label) }, nameFor(label)),
    type === "ai" && h("small", say("computer", "ordinateur")),
    resting && h("small.resting", { title: why }, say("resting", "au repos")),
  );
}

function winRate({ games, win_rate: rate, interval: [low, high] }) {
  if (!games) return h("td", "–");
  const bar = h("span.interval", { style: { "--low": low, "--high": high, "--rate": rate } });
  const bounds = `${PERCENT.format(low)}–${PERCENT.format(high)}`;
  return h("td", h("span.rate", h("span", PERCENT.format(rate)), bar, h("small", bounds)));
}

function headToHead(cell, isItself) {
  if (!cell) return h("td.meeting", { class: { itself: isItself } });
  const lead = 2 * cell.points - cell.games;
  return h(
    "td.meeting",
    { class: { ahead: lead > 0, behind: lead < 0 } },
    `${number(cell.points)}–${number(cell.games - cell.points)}`,
  );
}
