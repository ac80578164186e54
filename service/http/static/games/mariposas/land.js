// A pack's map as geometry: where its spaces, its milkweed and the borders of an area lie.

export const HEX_WIDTH = 60;
const ROW_HEIGHT = 52;
const RADIUS = 34.64;
/** Clockwise from the top. The side from one corner to the next faces the neighbour of the same index. */
const CORNERS = [0, 1, 2, 3, 4, 5].map((index) => ({
  x: Math.round(RADIUS * Math.sin((index * Math.PI) / 3)),
  y: -RADIUS * Math.cos((index * Math.PI) / 3),
}));
const NEIGHBOURS = CORNERS.map(({ x, y }, index) => {
  const next = CORNERS[(index + 1) % 6];
  return { x: x + next.x, y: Math.round(y + next.y) };
});

export const HEXAGON = CORNERS.map(({ x, y }) => `${x},${y.toFixed(1)}`).join(" ");

export class Land {
  #byCentre;

  constructor(pack) {
    const drawn = pack.map.flatMap((row, y) => (row.match(/\S+/g) ?? []).map((word, x) => hexOf(word, x, y)));
    const lettered = (parts, letter) => parts.find((part) => part.letter === letter);
    this.milkweed = drawn.flatMap(({ word, x, y }) => [
      ...(word.includes("^") ? [{ x, y: y - RADIUS }] : []),
      ...(word.includes("_") ? [{ x, y: y + RADIUS }] : []),
    ]);
    this.hexes = drawn
      .filter(({ word }) => !word.startsWith(".."))
      .map(({ word, ...hex }) => ({
        ...hex,
        home: word.startsWith("@@"),
        region: lettered(pack.regions, word[0]),
        flower: lettered(pack.flowers, word[1]),
        city: pack.cities.find(({ space }) => space === hex.space),
        fertile: !word.startsWith("@@") && this.milkweed.some((plant) => apart(plant, hex) < RADIUS + 1),
      }));
    this.spaces = new Map(this.hexes.map((hex) => [hex.space, hex]));
    this.#byCentre = new Map(this.hexes.map((hex) => [`${hex.x} ${hex.y}`, hex]));
    this.rowLengths = pack.map.map((_, row) => this.hexes.filter(({ y }) => y === row * ROW_HEIGHT).length);

    this.labelSpots = new Map(pack.regions.map((region) => [region, this.#labelSpot(region)]));

    const [xs, ys] = ["x", "y"].map((axis) => this.hexes.map((hex) => hex[axis]));
    const [left, top] = [Math.min(...xs) - 48, Math.min(...ys) - 50];
    this.frame = { left, top, width: Math.max(...xs) + 56 - left, height: Math.max(...ys) + 56 - top };
  }

  /** Where a region's name goes: between two of its rows, near its middle, and clear of cities and milkweed. */
  #labelSpot(region) {
    const own = this.hexes.filter((hex) => hex.region === region);
    const mean = (axis) => own.reduce((sum, hex) => sum + hex[axis], 0) / own.length;
    const middle = { x: mean("x"), y: mean("y") };
    const foreign = this.hexes.filter((hex) => hex.region !== region);
    const obstacles = [...this.hexes.filter(({ city }) => city), ...this.milkweed, ...foreign];
    const covers = (spot, { x, y }) => Math.abs(x - spot.x) <= HEX_WIDTH && Math.abs(y - spot.y) < RADIUS;
    const cost = (spot) => apart(spot, middle) + 1000 * obstacles.filter((each) => covers(spot, each)).length;
    const spots = own.map(({ x, y }) => ({ x, y: y + ROW_HEIGHT / 2 }));
    return spots.map((spot) => [cost(spot), spot]).sort(([a], [b]) => a - b)[0]?.[1];
  }

  /** A path along the sides that part `spaces` from the rest of the land. */
  border(spaces) {
    const inside = new Set(spaces);
    const sides = ({ x, y }) =>
      NEIGHBOURS.map((step, side) => {
        const beyond = this.#byCentre.get(`${x + step.x} ${y + step.y}`);
        const [from, to] = [CORNERS[side], CORNERS[(side + 1) % 6]];
        return beyond && !inside.has(beyond.space)
          ? `M${x + from.x} ${y + from.y}L${x + to.x} ${y + to.y}`
          : "";
      });
    return spaces.flatMap((space) => sides(this.spaces.get(space))).join("");
  }
}

function hexOf(word, column, row) {
  const space = `${String.fromCharCode(65 + column)}${row + 1}`;
  return { word, space, x: (column + (row % 2) / 2) * HEX_WIDTH, y: row * ROW_HEIGHT };
}

function apart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
