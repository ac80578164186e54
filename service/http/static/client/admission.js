// Getting into a game: by making it, or with a link and what this browser remembers.

import { field } from "../kit/controls.js";
import { openDialog, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { get, post } from "./api.js";
import { hasEnded } from "./feed.js";
import { asPlayer, me, sitsIn } from "./identity.js";
import { carrySeats, heldBefore, heldBeforePrivate } from "./rematch.js";
import { enter, forgetSeat, recall, savedGame, saveGame, saveSeat, saveSummary, tokenOf } from "./saved.js";

let operatorKey = "";

/**
 * Create, fork or import a game, keep its secrets, and go there. The first `human` seat goes to this browser's
 * player, unless the request must carry some other `token`.
 */
export async function makeGame(path, content, token) {
  const own = content.seats?.findIndex(({ type }) => type === "human") ?? -1;
  const player = own >= 0 && (!token || token === me()?.token) && (await asPlayer(recall("name", "").trim()));
  const seated = player && {
    ...content,
    seats: content.seats.with(own, { ...content.seats[own], player: player.id }),
  };
  const { game, host_token, seat_tokens, invites } = await postWithKey(
    path,
    seated || content,
    player?.token ?? token,
  );
  const tokens = player ? { ...seat_tokens, [own]: player.token } : seat_tokens;
  const [seat, ...others] = Object.keys(tokens).map(Number);
  saveGame(game.id, { host: host_token, tokens, invites, seat, shared: others.length > 0 });
  saveSummary(game);
  enter(game.id, hasEnded(game) ? "replay" : "play");
}

async function postWithKey(path, content, token) {
  for (;;) {
    try {
      return await post(path, content, { token, headers: operatorKey ? { "X-API-Key": operatorKey } : {} });
    } catch (problem) {
      if (problem.status !== 401 || !(await askForKey(problem))) throw problem;
    }
  }
}

async function askForKey(problem) {
  let given = false;
  const dialog = openDialog(say("This server needs a key", "Ce serveur demande une clé"), ({ close }) => {
    const onsubmit = (event) => {
      event.preventDefault();
      operatorKey = event.target.elements.key.value.trim();
      given = true;
      close();
    };
    const input = h("input", { name: "key", type: "password", required: true, autofocus: true });
    return h(
      "form",
      { onsubmit },
      operatorKey && h("p.refusal", { role: "alert" }, problem.message),
      field(say("Operator’s key", "Clé de l’opérateur"), input),
      h("footer", h("button.button.primary", say("Continue", "Continuer"))),
    );
  });
  await dialog.closed;
  return given;
}

/** Read a game as well as this browser can, and keep what a link has brought. */
export async function admit(id, secrets) {
  const path = `/v1/games/${id}`;
  for (const name of ["token", "invite"]) {
    const secret = secrets.get(name);
    const game = secret && (await readWith(path, secret));
    if (game?.you) saveSeat(id, game.you.seat, secret);
    else if (game) saveGame(id, name === "token" ? { host: secret } : { invite: secret });
  }
  const admitted = (await withHeldToken(id)) ?? (await withoutToken(id));
  return (awaitsPlayer(admitted) && (await withPlayerToken(id))) || admitted;
}

/** Whether the player has a seat that this browser does not hold yet. A copy of a game's end grants none. */
function awaitsPlayer({ game, token }) {
  return (
    !game.you &&
    token !== me()?.token &&
    sitsIn(game) &&
    !(hasEnded(game) && game.origin?.at === game.version)
  );
}

/** It also opens a private game to a player who is challenged to it. */
async function withPlayerToken(id) {
  const token = me()?.token;
  const game = token && (await readWith(`/v1/games/${id}`, token));
  if (game?.you) {
    saveSeat(id, game.you.seat, token);
    saveSummary(game);
  }
  return game ? { game, token } : null;
}

async function withHeldToken(id) {
  const saved = savedGame(id);
  for (const token of new Set([tokenOf(saved), saved.host, saved.invite])) {
    const game = token && (await readWith(`/v1/games/${id}`, token));
    if (!game) continue;
    if (game.you) saveSeat(id, game.you.seat, token);
    // The seat's token was tried first, and has ended.
    else if (saved.tokens[saved.seat]) forgetSeat(id, saved.seat);
    saveSummary(game);
    return { game, token };
  }
  return null;
}

/** A visitor with no token is a spectator, unless this is the rematch of a game in which they have one. */
async function withoutToken(id) {
  const inherit = (earlier) => {
    if (!earlier) return null;
    carrySeats(earlier, id);
    return withHeldToken(id);
  };
  try {
    const game = await get(`/v1/games/${id}`);
    return (await inherit(await heldBefore(game))) ?? { game };
  } catch (problem) {
    if (problem.status !== 404) throw problem;
    const admitted = (await inherit(await heldBeforePrivate(id))) ?? (await withPlayerToken(id));
    if (!admitted) throw problem;
    return admitted;
  }
}

/** A token that no longer works still leaves a game that can be watched. */
async function readWith(path, token) {
  try {
    return await get(path, { token });
  } catch (problem) {
    // A 422 is for a player who has several seats, between which the page cannot choose.
    if (problem.status === 401 || problem.status === 422) toast(problem.message);
    // A private game answers such a token as if there were no game.
    else if (problem.status !== 404) throw problem;
    return null;
  }
}
