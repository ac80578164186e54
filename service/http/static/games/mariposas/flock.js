// The butterflies on the map, and the line of the latest flight.

import { pressable } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { nameOf } from "../../kit/seats.js";
import { generationOf, monarch } from "./box.js";

/** `chosen` is the viewer's butterfly that will fly, and `chooser` gives what pressing one does, if anything. */
export function flock(box, { game, seat: viewer, hint }, { chosen, chooser }) {
  const { players, turn } = game.state;
  const all = players.flatMap(({ butterflies }, seat) => butterflies.map((each) => ({ ...each, seat })));
  const perched = all.map((butterfly) => {
    const { id, seat, space } = butterfly;
    const company = all.filter((other) => other.space === space);
    const hex = box.land.spaces.get(space);
    const { x, y, scale } = perch(company.indexOf(butterfly), company.length, hex);
    const own = seat === viewer;
    const choose = own && chooser(id);
    const label = `${nameOf(game, seat)}, ${generationOf(butterfly)}, ${box.placeName(space)}`;
    const marks = {
      ready: choose,
      chosen: own && id === chosen,
      landed: turn?.seat === seat && turn.landed === id,
      hinted: own && id === hint?.butterfly,
    };
    const role = choose
      ? { ...pressable(label, choose), "aria-pressed": marks.chosen }
      : { role: "img", "aria-label": label };
    return h(
      "g.butterfly",
      {
        key: `${seat} ${id}`,
        class: marks,
        style: { translate: `${hex.x + x}px ${hex.y + y}px`, scale },
        ...role,
      },
      h("circle.halo", { r: 26 }),
      monarch(seat, butterfly),
    );
  });
  return h("g.flock", perched);
}

/** Butterflies sit around the edge of a space, which leaves its flower in sight and its centre to be clicked. */
function perch(index, company, { city }) {
  if (company === 1) return { x: -10, y: -16, scale: 0.85 };
  // A city's name runs along its lower edge.
  const arc = Math.min(2 * (company - 1), 3.6);
  const angle = city ? arc * (index / (company - 1) - 0.5) : (2 * Math.PI * index) / Math.max(company, 3) - 1;
  const radius = Math.min(19 + company, 42);
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle), scale: company > 5 ? 0.6 : 0.74 };
}

export function trail(land, { events }) {
  const last = events.findLast(({ type }) =>
    ["butterfly_flew", "move_undone", "season_ended"].includes(type),
  );
  if (last?.type !== "butterfly_flew") return null;
  const [from, to] = [last.data.from, last.data.to].map((space) => land.spaces.get(space));
  const bend = `${(from.x + to.x) / 2 + (to.y - from.y) / 4} ${(from.y + to.y) / 2 - (to.x - from.x) / 4}`;
  return h("path.trail", { key: last.seq, d: `M${from.x} ${from.y}Q${bend} ${to.x} ${to.y}` });
}
