// What is laid over the table: the choice of a season, and a deal's score.

import { button, iconButton } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { nameOf, nameplate } from "../../kit/seats.js";
import { say } from "../../kit/words.js";
import { emblem, SEASONS } from "./cards.js";

export function seasonSheet(choose, cancel) {
  const title = say("Choose the season", "Choisissez la saison");
  const choice = ([season, name], index) =>
    h(
      `button.${season}`,
      { type: "button", onclick: () => choose(season) },
      emblem(season),
      name,
      h("kbd", { "aria-hidden": true }, index + 1),
    );
  return h(
    "section.seasons.sheet",
    { role: "dialog", "aria-label": title },
    h(
      "header",
      h("h2", { role: "alert" }, title),
      cancel && iconButton("close", say("Cancel", "Annuler"), cancel),
    ),
    h("div", Object.entries(SEASONS).map(choice)),
  );
}

export function dealSheet({ game, seat: viewer }, { seq, seat: taker, data }, putAway) {
  const winner = nameOf(game, taker);
  const title =
    taker === viewer
      ? say("You take the deal", "Vous gagnez la manche")
      : say(`${winner} takes the deal`, `${winner} gagne la manche`);
  const row = ({ score }, seat) =>
    h(
      `tr.seat-${seat}`,
      h(
        "th",
        { scope: "row" },
        nameplate(game, seat),
        h("span.way-to-go", { style: { "--share": `${(100 * score) / game.options.target}%` } }),
      ),
      h("td", seat === taker ? h("b", `+${data.points}`) : data.hand_points[seat]),
      h("td", h("b", score)),
    );
  const onmount = (sheet) => putAway && !document.querySelector("dialog[open]") && sheet.focus();
  return h(
    "section.deal.sheet",
    { key: seq, role: "dialog", "aria-label": title, tabindex: -1, onmount },
    h("h2", title),
    h(
      "table",
      h("thead", h("tr", h("td"), h("th", say("Hand", "Main")), h("th", "Score"))),
      h("tbody", game.state.players.map(row)),
    ),
    putAway &&
      h("footer", button(say("Next deal", "Manche suivante"), putAway, { class: { primary: true } })),
  );
}
