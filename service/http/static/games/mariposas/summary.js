// Who scored what in the season that has just ended.

import { button } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { ofType, standing, sumOf } from "../../kit/events.js";
import { isPlaying, recapSheet, scoreTable } from "../../kit/recap.js";
import { say, wordsOf } from "../../kit/words.js";

const TITLES = {
  spring: say("Spring is over", "Le printemps est fini"),
  summer: say("Summer is over", "L’été est fini"),
  autumn: say("Autumn is over", "L’automne est fini"),
};
const LETTERS = "ABCDEFGH";

export function seasonSummary(box, scene, bookmark) {
  const { game, live } = scene;
  const events = standing(scene.events);
  const ended = ofType(events, "season_ended").at(-1);
  if (!ended || !isUnread(scene, events, ended, bookmark)) return null;
  const { season } = ended.data;
  const goal = game.state.goals.find((each) => each.season === season);
  if (!goal) return null;
  const lines = linesOf(box, events, season, goal);
  const scored = (seat, test) =>
    sumOf(
      ofType(events, "goal_scored").filter((event) => event.seat === seat && test(event)),
      "points",
    );
  const columns = lines.map(({ index }) => [
    LETTERS[index],
    (seat) => scored(seat, ({ data }) => data.goal === goal.id && data.line === index),
  ]);
  const last = season === "autumn";
  if (last) columns.push([say("End", "Fin"), (seat) => finalCount(game.state.players[seat])]);
  const total = (seat) => game.state.players[seat].score - scored(seat, ({ seq }) => seq > ended.seq);
  const before = (seat) => columns.reduce((left, [, points]) => left - points(seat), total(seat));
  const putAway = () => bookmark.readUpTo(ended);
  const buttons = live && button(say("Close", "Fermer"), putAway, { class: { primary: true } });
  return recapSheet(
    { key: ended.seq, title: TITLES[season], urgent: isPlaying(scene), buttons },
    scoreTable(game, [[say("Before", "Avant"), before], ...columns, ["Total", total]]),
    h(
      "ul",
      lines.map(({ text, index }) => h("li", h("b", LETTERS[index], " "), wordsOf(text))),
      last &&
        h(
          "li",
          h("b", say("End ", "Fin ")),
          say("Butterflies home, life cycles and abilities", "Papillons rentrés, cycles de vie et pouvoirs"),
        ),
    ),
    ofType(events, "generation_left")
      .filter(({ seq }) => seq > ended.seq)
      .map(({ text }) => h("p", text)),
  );
}

/** Placing the free butterfly is part of the season's end, so that move does not put the summary away. */
function isUnread(scene, events, ended, bookmark) {
  return bookmark.isUnread({ ...scene, events: events.filter(({ move }) => move?.type !== "hatch") }, ended);
}

/** If the season's start has left the scene's events, what was scored at once is counted under "Before". */
function linesOf(box, events, season, goal) {
  const whole = ofType(events, "season_started").some(({ data }) => data.season === season);
  const printed = box.pack[season].goals.find(({ id }) => id === goal.id).lines;
  return goal.lines
    .map(({ text }, index) => ({ text, index }))
    .filter(({ index }) => whole || !printed[index].immediate);
}

function finalCount({ tally }) {
  return tally ? tally.homecoming + tally.life_cycle_cards + tally.abilities : 0;
}
