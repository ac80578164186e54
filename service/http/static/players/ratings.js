// A player's ratings, each beside that of the hardest built-in opponent.

import { rating } from "../bots/tables.js";
import { get } from "../client/api.js";
import { h } from "../kit/dom.js";
import { LEVELS } from "../kit/seats.js";
import { count, say } from "../kit/words.js";

const WHOLE_LEADERBOARD = { limit: 1000 };

export class Ratings {
  #ratings = [];
  /** By kind, the rating of `hard`, or null if it has none. It is read once, since no player's game moves it. */
  #hard = new Map();

  constructor(shelf) {
    this.shelf = shelf;
  }

  async update({ ratings }) {
    const readHard = async ({ kind }) => {
      const board = await get(`/v1/kinds/${kind}/leaderboard`, { query: WHOLE_LEADERBOARD });
      this.#hard.set(
        kind,
        board.ratings.find(({ type, id }) => type === "ai" && id === "hard")?.rating ?? null,
      );
    };
    await Promise.all(ratings.filter(({ kind }) => !this.#hard.has(kind)).map(readHard));
    this.#ratings = ratings;
  }

  view(whenEmpty) {
    const title = say("Ratings", "Cotes");
    const rows = this.#ratings.map((one) => this.#row(one));
    return h(
      "section.panel",
      { key: title, "aria-label": title },
      h("h2", title),
      rows.length ? h("ul", rows) : h("p", whenEmpty),
    );
  }

  #row({ kind, rating: own, games, wins }) {
    const { title, module } = this.shelf.find((each) => each.kind === kind);
    return h(
      "li",
      { key: kind },
      h(
        "a",
        { href: `/bots/${kind}` },
        h("img", { src: `${module.folder}/cover.svg`, alt: "" }),
        h(
          "span",
          h("strong", title),
          h("small", `${count(games, "game", "partie")}, ${count(wins, "win", "victoire")}`),
          h("small.facts", comparison(own, this.#hard.get(kind))),
        ),
        h("b.rating", rating(own)),
      ),
    );
  }
}

function comparison(own, hard) {
  const level = LEVELS.hard;
  if (hard === null) return say(`${level} has no rating here yet`, `${level} n’a pas encore de cote ici`);
  const [gap, other] = [rating(Math.abs(own - hard)), `${level} (${rating(hard)})`];
  if (gap === rating(0)) return say(`Level with ${other}`, `À égalité avec ${other}`);
  return own > hard
    ? say(`${gap} above ${other}`, `${gap} de plus que ${other}`)
    : say(`${gap} below ${other}`, `${gap} de moins que ${other}`);
}
