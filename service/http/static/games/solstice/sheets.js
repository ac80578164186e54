// What is laid over the table: the choice of a season, and a deal's score.

import { button, iconButton } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { recapSheet, scoreTable } from "../../kit/recap.js";
import { nameOf } from "../../kit/seats.js";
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

/** `waits` says that the next deal is held for it. Without `putAway` it has no button. */
export function dealSheet({ game, seat: viewer }, { seq, seat: taker, data }, { waits, putAway }) {
  const winner = nameOf(game, taker);
  const title =
    taker === viewer
      ? say("You take the deal", "Vous gagnez la manche")
      : say(`${winner} takes the deal`, `${winner} gagne la manche`);
  const label = waits ? say("Next deal", "Manche suivante") : say("Close", "Fermer");
  const buttons = putAway && button(label, putAway, { class: { primary: waits } });
  const { target } = game.options;
  return recapSheet(
    { key: seq, title, urgent: waits, buttons },
    scoreTable(game, [
      [say("In hand", "En main"), (seat) => (seat === taker ? "–" : data.hand_points[seat])],
      [say("Won", "Gain"), (seat) => (seat === taker ? `+${data.points}` : "–")],
      ["Score", (seat) => game.state.players[seat].score],
    ]),
    h(
      "p",
      say(
        `Whoever goes out scores the cards left in the other hands. The first to ${target} wins.`,
        `Qui finit marque les cartes restées dans les autres mains. Le premier à ${target} gagne.`,
      ),
    ),
  );
}
