// Getting into a game: by making it, or with a link and what this browser remembers.

import { field } from "../kit/controls.js";
import { openDialog, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { get, post } from "./api.js";
import { hasEnded } from "./feed.js";
import { carrySeats, heldBefore, heldBeforePrivate } from "./rematch.js";
import { enter, forgetSeat, savedGame, saveGame, saveSeat, saveSummary, tokenOf } from "./saved.js";

let operatorKey = "";

/** Create, fork or import a game, keep its secrets, and go there. */
export async function makeGame(path, content, token) {
  const { game, host_token, seat_tokens, invites } = await postWithKey(path, content, token);
  const [seat, ...others] = Object.keys(seat_tokens).map(Number);
  saveGame(game.id, { host: host_token, tokens: seat_tokens, invites, seat, shared: others.length > 0 });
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
  return (await withHeldToken(id)) ?? (await withoutToken(id));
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
    const admitted = problem.status === 404 && (await inherit(await heldBeforePrivate(id)));
    if (!admitted) throw problem;
    return admitted;
  }
}

/** A token that no longer works still leaves a game that can be watched. */
async function readWith(path, token) {
  try {
    return await get(path, { token });
  } catch (problem) {
    // A private game answers such a token as if there were no game.
    if (problem.status === 401) toast(problem.message);
    else if (problem.status !== 404) throw problem;
    return null;
  }
}
