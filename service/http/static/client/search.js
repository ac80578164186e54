// Lists of games from the server, over as many pages as they take.

import { send } from "./api.js";

const LONGEST_PAGE = 100;

/** At least `count` of the newest games that match `filters` and pass `keep`, or all if there are fewer. */
export async function findGames(filters, count, { token, keep = () => true } = {}) {
  const games = [];
  for (let page = { more: true }; page.more && games.length < count; ) {
    const query = { ...filters, cursor: page.next, limit: Math.min(LONGEST_PAGE, count) };
    // A list is refreshed soon enough, so a failure is not tried again.
    page = await (await send("/v1/games", { token, query })).json();
    games.push(...page.games.filter(keep));
  }
  return games;
}

let hasIndex = true;

/** The same for a player's games. A server with no database has none to give, and is asked only once. */
export async function findGamesOf(player, filters, count, keep) {
  if (!player || !hasIndex) return [];
  try {
    return await findGames({ ...filters, player: player.id }, count, { token: player.token, keep });
  } catch (problem) {
    if (problem.status !== 501) throw problem;
    hasIndex = false;
    return [];
  }
}
