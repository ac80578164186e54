// What this browser remembers: its games with their tokens, and the last choices made.

const PREFIX = "treering.";
const GAME = "game.";
/** Stands in where the browser refuses storage, until the page is left. */
const unsaved = new Map();

export function recall(name, fallback) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** Whether what is remembered outlasts this page. */
export function canRemember() {
  remember("kept", true);
  return !unsaved.has("kept");
}

/**
 * `tokens` and `invites` are by seat, `seat` is the one being played, and `invite` is one not yet used.
 * A seat of this browser's player has the player's token. With `shared`, several people take turns at
 * this screen.
 */
export function savedGame(id) {
  const saved = { id, tokens: {}, invites: {}, notes: {}, ...recall(GAME + id) };
  const ownSeat = history.state?.game === id && saved.tokens[history.state.seat];
  return ownSeat ? { ...saved, seat: history.state.seat } : saved;
}

/** Each game has an entry of its own, so that two tabs never overwrite each other's tokens. */
export function saveGame(id, changes) {
  remember(GAME + id, { ...savedGame(id), ...changes });
}

/** The seat is also noted in this tab's history, so two tabs can stay at two seats of one game. */
export function saveSeat(id, seat, token) {
  history.replaceState({ game: id, seat }, "");
  saveGame(id, { seat, tokens: { ...savedGame(id).tokens, [seat]: token } });
}

export function forgetSeat(id, seat) {
  const { tokens, shared } = savedGame(id);
  delete tokens[seat];
  const left = Object.keys(tokens).map(Number);
  saveGame(id, { tokens, seat: left[0], shared: shared && left.length > 1 });
}

export function forgetSeatsWith(token) {
  for (const { id, tokens } of savedGames()) {
    for (const seat of Object.keys(tokens).filter((each) => tokens[each] === token)) forgetSeat(id, seat);
  }
}

export function forgetGame(id) {
  localStorage.removeItem(PREFIX + GAME + id);
}

/** The token that shows the most. */
export function tokenOf({ tokens, seat, host, invite }) {
  return tokens[seat] ?? host ?? invite;
}

/** The games that this browser plays or hosts, the last one opened first. */
export function savedGames() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + GAME))
      .map((key) => savedGame(key.slice((PREFIX + GAME).length)))
      .filter((saved) => saved.summary && tokenOf(saved))
      .sort((a, b) => b.opened - a.opened);
  } catch {
    return [];
  }
}

/** What the list of games shows until the server has answered. */
function summaryOf(game) {
  const { id, kind, status, visibility, seats, created_at, rated, tags, result } = game;
  const ended_at = game.ended_at ?? savedGame(id).summary?.ended_at;
  return { id, kind, status, visibility, seats, created_at, rated, tags, result, ended_at };
}

/** Bring a game up to date in the list of games, if it is there. */
export function updateSummary(game) {
  if (savedGame(game.id).summary) saveGame(game.id, { summary: summaryOf(game) });
}

/** Put a game at the top of the list of games. */
export function saveSummary(game) {
  saveGame(game.id, { opened: Date.now(), summary: summaryOf(game) });
}

/** Go to a game's screen. A token that could not be stored travels in the fragment. */
export function enter(id, screen = "play", query = "") {
  const token = unsaved.has(GAME + id) && tokenOf(savedGame(id));
  location.assign(`/${screen}/${id}${query}${token ? `#token=${token}` : ""}`);
}
