// The map: land and sea, flowers, milkweed and cities, and the spaces that can be chosen or that a goal counts.

import { arrowKeys, pressable } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { revealer } from "../../kit/pointing.js";
import { say, wordsOf } from "../../kit/words.js";
import { art } from "./box.js";
import { flock, trail } from "./flock.js";
import { labelOf } from "./labels.js";
import { HEX_WIDTH, HEXAGON } from "./land.js";

/** The coast in art.svg fits a map with these many spaces in its rows. Any other gets a plain shore. */
const CONTINENT = "16,13,14,11,12,12,12,11,11,9,9,6,5,4,1";
const ROOMY_LABEL = 13;
const LONGEST_LABEL = 20;

function at({ x, y }) {
  return `translate(${x} ${y})`;
}

/** The spaces that an event names. */
export function spacesIn(event) {
  const { from, to, space } = event?.data ?? {};
  return [from, to, space].filter((each) => typeof each === "string");
}

/**
 * `targets` has the move that each space would make, `goalLine` is the line whose spaces are shown, and
 * `watched` is the space to keep in sight when the map is too large for its frame.
 */
export function map(box, scene, choice) {
  const { land } = box;
  const { left, top, width, height } = land.frame;
  const { state } = scene.game;
  const [firstTarget] = choice.targets.keys();
  return h(
    "svg.map",
    {
      viewBox: `${left} ${top} ${width} ${height}`,
      class: { choosing: choice.targets.size > 0 },
      style: { "--columns": width / HEX_WIDTH },
      role: "group",
      "aria-label": say("The map", "La carte"),
      onkeydown: arrowKeys,
    },
    h(
      "g.scenery",
      { "aria-hidden": true },
      String(land.rowLengths) === CONTINENT ? continent() : shore(land),
    ),
    h(
      "g.spaces",
      land.hexes.map((hex) => space(box, scene, choice, hex, hex.space === firstTarget)),
    ),
    h(
      "g.overlay",
      { "aria-hidden": true },
      goalBorders(land, state, choice.goalLine),
      land.milkweed.map((plant) => art("milkweed", { transform: at(plant) })),
      box.pack.regions.map((region) => regionLabel(land, region)),
      trail(land, scene),
      revealer(scene.pointed),
      choice.watched && lookout(land.spaces.get(choice.watched), choice.zoomed),
    ),
    flock(box, scene, choice),
    h(
      "g.overlay",
      { key: "names", "aria-hidden": true },
      land.hexes.filter(({ city, home }) => city || home).map((hex) => placeLabel(box, hex)),
    ),
    landingSpots(land, scene, choice),
  );
}

/** Pointing at a butterfly chooses it, so a target that has some gets a spot on top of them to land on. */
function landingSpots(land, { game, seat }, { targets, play }) {
  const crowded = new Set(game.state.players[seat]?.butterflies.map(({ space }) => space));
  const spot = ([space, move]) =>
    h(
      "g.landing",
      { key: space, transform: at(land.spaces.get(space)), "data-space": space, onclick: () => play(move) },
      h("circle", { cx: 3, cy: 5, r: 13 }),
      h("path", { d: "M3-2v13m-5-5 5 5 5-5" }),
    );
  const spots = [...targets].filter(([space, { type }]) => type === "fly" && crowded.has(space));
  return h("g.landings", { "aria-hidden": true }, spots.map(spot));
}

function continent() {
  const sea = (x, y, words) => words.map((word, line) => h("text.sea", { x, y: y + 26 * line }, word));
  return [
    art("continent"),
    sea(800, 450, say(["Atlantic", "Ocean"], ["Océan", "Atlantique"])),
    sea(368, 616, say(["Gulf of", "Mexico"], ["Golfe du", "Mexique"])),
  ];
}

function shore({ hexes }) {
  return hexes.map((hex) => h("polygon.shore", { points: HEXAGON, transform: at(hex) }));
}

function space(box, scene, { targets, goalLine, play }, hex, isTabStop) {
  const { game, hint, pointed } = scene;
  const move = targets.get(hex.space);
  const token = hex.city && new Map(Object.entries(game.state.waystations)).get(hex.city.id);
  const counted = Boolean(goalLine?.spaces.includes(hex.space));
  const about = [
    box.placeName(hex.space),
    hex.region && wordsOf(hex.region.name),
    hex.flower && wordsOf(hex.flower.name),
    hex.city && (token ? box.nameOf(token) : say("face down", "face cachée")),
    hex.fertile && say("beside milkweed", "près d’une asclépiade"),
    counted && say("counts for the goal", "compte pour l’objectif"),
  ];
  const label = move ? labelOf(box, scene, move) : about.filter(Boolean).join(", ");
  return h(
    "g.space",
    {
      key: hex.space,
      transform: at(hex),
      class: {
        target: move,
        counted,
        [`line-${goalLine?.index}`]: counted,
        pointed: spacesIn(pointed).includes(hex.space),
        hinted: hex.space === (hint?.to ?? hint?.space),
      },
      "data-space": hex.space,
      ...pressable(label, move && (() => play(move))),
      // There can be dozens of targets, so Tab stops at one and the arrows reach the others.
      tabindex: isTabStop ? 0 : -1,
    },
    h("title", label),
    h("polygon.ground", { points: HEXAGON, fill: hex.region?.colour ?? "#f9c56a" }),
    hex.flower && box.flower(hex.flower.id, { transform: "scale(.85)" }),
    hex.home && art("firs"),
    hex.city && waystation(box, token),
    h("polygon.rim", { points: HEXAGON, transform: "scale(.92)" }),
  );
}

function waystation(box, token) {
  return h(
    "g.waystation",
    { key: token, class: { turned: token } },
    h("circle", { r: 22 }),
    h("g", { transform: "translate(0 -2) scale(.9)" }, token ? box.token(token) : art("city")),
  );
}

function placeLabel(box, hex) {
  const name = shortened(wordsOf(hex.city?.name ?? box.pack.home));
  // The name keeps clear of milkweed on the hex's lower corners.
  const planted = (dx) =>
    box.land.milkweed.some(({ x, y }) => Math.abs(x - hex.x) === dx && y > hex.y && y < hex.y + 40);
  const drop = planted(0) ? 22 : hex.home || planted(HEX_WIDTH / 2) ? 41 : 31;
  const squeezed = name.length > ROOMY_LABEL && {
    textLength: 2 * HEX_WIDTH,
    lengthAdjust: "spacingAndGlyphs",
  };
  return h("text.place", { x: hex.x, y: hex.y + drop, ...squeezed }, name.join(""));
}

function regionLabel(land, region) {
  const spot = land.labelSpots.get(region);
  return spot && h("text.region", { x: spot.x, y: spot.y + 5 }, shortened(wordsOf(region.name)).join(""));
}

function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? [...letters.slice(0, LONGEST_LABEL - 1), "…"] : letters;
}

function goalBorders(land, { goals, season }, shown) {
  const lines = goals.find((goal) => goal.season === season)?.lines ?? [];
  const drawn = shown ? [shown] : lines.map((line, index) => ({ ...line, index }));
  return drawn.map(
    ({ spaces, index }) => spaces && h(`path.border.line-${index}`, { d: land.border(spaces) }),
  );
}

/** An unseen mark. A new key makes a new one, which scrolls the map, and never the page, to centre it. */
function lookout(hex, zoomed) {
  const centre = (mark) => {
    const frame = mark.closest(".atlas");
    if (!frame) return;
    const [spot, within] = [mark, frame].map((element) => element.getBoundingClientRect());
    frame.scrollBy(spot.x - within.x - within.width / 2, spot.y - within.y - within.height / 2);
  };
  const onmount = (mark) => requestAnimationFrame(() => centre(mark));
  return h("circle", { key: `${hex.space} ${zoomed}`, cx: hex.x, cy: hex.y, r: 1, fill: "none", onmount });
}
