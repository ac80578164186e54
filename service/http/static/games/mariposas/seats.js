// What each seat has: points, flowers, butterflies, life cycles and cards.

import { h } from "../../kit/dom.js";
import { nameOf, nameplate } from "../../kit/seats.js";
import { count, say, wordsOf } from "../../kit/words.js";
import { emblem, generationOf, monarch } from "./box.js";

const LAST_GENERATION = 4;

/** The viewer's comes first. */
export function seatPanels(box, { game, seat: viewer }) {
  const { players } = game.state;
  const order = players.map((_, index) => (index + (viewer ?? 0)) % players.length);
  return order.map((seat) => panel(box, game, seat, players[seat]));
}

export function bouquet(box, { flowers }) {
  const flower = ({ id }) =>
    h(
      "li",
      { class: { none: !flowers[id] } },
      emblem(box.flower(id), box.flowerName(id)),
      h("b", flowers[id]),
    );
  return h("ul.counts.flowers", box.pack.flowers.map(flower));
}

function panel(box, game, seat, player) {
  return h(
    `section.keeper.seat-${seat}`,
    { key: seat, class: { moving: game.to_move.includes(seat) }, "aria-label": nameOf(game, seat) },
    h("header", nameplate(game, seat), h("b.score", { key: player.score }, count(player.score, "pt", "pt"))),
    bouquet(box, player),
    h(
      "ul.counts.generations",
      player.supply.map((_, index) => generation(seat, player, index)),
    ),
    player.life_cycle_cards.length > 0 && h("div.cycles", lifeCycles(box, player)),
    player.tally ? tally(player) : cards(box, player),
  );
}

function numberOf(butterflies) {
  return butterflies.reduce((sum, { doubled }) => sum + (doubled ? 2 : 1), 0);
}

function generation(seat, player, index) {
  const kind = { generation: index + 1 };
  const flying = numberOf(player.butterflies.filter((butterfly) => butterfly.generation === kind.generation));
  const spare = player.supply[index] + player.on_goals[index];
  const title = say(
    `${flying} on the map, ${spare} in reserve`,
    `${flying} sur la carte, ${spare} en réserve`,
  );
  return h(
    "li",
    { class: { none: !flying }, role: "img", title, "aria-label": `${generationOf(kind)}, ${title}` },
    emblem(monarch(seat, kind)),
    h("b", flying),
    h(
      "span.spare",
      Array.from({ length: spare }, () => h("i")),
    ),
  );
}

function lifeCycles(box, { life_cycle_cards: held }) {
  const stage = ({ id, name }) =>
    h(
      "span",
      { class: { none: !held.includes(id) } },
      emblem(box.token(id), held.includes(id) && wordsOf(name)),
    );
  return box.pack.life_cycles
    .filter(({ cards }) => cards.some(({ id }) => held.includes(id)))
    .map(({ id, cards }) =>
      h(
        "span.cycle",
        { key: id, class: { whole: cards.every((card) => held.includes(card.id)) } },
        cards.map(stage),
      ),
    );
}

function cards(box, player) {
  const known = player.hand ?? player.shown;
  const hidden = player.hand_size - known.length;
  const names = (ids) => ids.map((id) => box.nameOf(id));
  const hand = [
    ...names(known),
    ...(hidden ? [count(hidden, "hidden card", "carte cachée|cartes cachées")] : []),
  ];
  const home = player.butterflies.filter(
    ({ generation, space }) => generation === LAST_GENERATION && box.land.spaces.get(space).home,
  );
  return facts([
    [say("Hand", "Main"), [...hand, ...names(player.bonus_cards)].join(", ")],
    [say("Home", "Rentrés"), numberOf(home) || ""],
    [say("Played", "Jouées"), names([...player.played, ...player.bonus_played]).join(", ")],
    [
      say("Abilities", "Pouvoirs"),
      player.abilities.map((id) => wordsOf(box.abilities.get(id).name)).join(", "),
    ],
  ]);
}

function tally({
  score,
  tally: { butterflies_home: home, homecoming, life_cycle_cards: cycles, abilities },
}) {
  return facts([
    [say("Goals", "Objectifs"), score - homecoming - cycles - abilities],
    [say(`${home} home`, `${home} au bercail`), homecoming],
    [say("Life cycles", "Cycles de vie"), cycles],
    [say("Abilities", "Pouvoirs"), abilities],
  ]);
}

function facts(pairs) {
  return h(
    "dl",
    pairs.filter(([, value]) => value !== "").map(([name, value]) => [h("dt", name), h("dd", value)]),
  );
}
