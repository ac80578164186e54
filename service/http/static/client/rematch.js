// A rematch takes the tokens of the game before it, so this browser's seats carry over.

import { get } from "./api.js";
import { savedGame, savedGames, saveGame, tokenOf } from "./saved.js";

/** How many other games are read in search of the one that a rematch came from. */
const GAMES_SEARCHED = 10;

/** Add what this browser holds in one game to what it already holds in its rematch. */
export function carrySeats(fromId, toId) {
  const [from, to] = [savedGame(fromId), savedGame(toId)];
  saveGame(toId, {
    tokens: { ...from.tokens, ...to.tokens },
    invites: { ...from.invites, ...to.invites },
    host: to.host ?? from.host,
    seat: from.seat ?? to.seat,
    shared: to.shared ?? from.shared,
  });
}

/** The id of the nearest game that this browser holds among those that led to `game` by rematches. */
export async function heldBefore(game) {
  let { origin } = game;
  for (let read = 0; origin?.type === "rematch" && read < GAMES_SEARCHED; read++) {
    if (tokenOf(savedGame(origin.game))) return origin.game;
    origin = (await get(`/v1/games/${origin.game}`).catch(() => null))?.origin;
  }
  return null;
}

/** The same for a private game, whose origin cannot be read without a token. */
export async function heldBeforePrivate(id) {
  const held = savedGames().filter(({ summary }) => summary.visibility === "private");
  const read = (saved) => get(`/v1/games/${saved.id}`, { token: tokenOf(saved) });
  const games = await Promise.allSettled(held.slice(0, GAMES_SEARCHED).map(read));
  return games.find(({ value }) => value?.rematch === id)?.value.id;
}
