// The player that this browser plays as. Nobody signs up: the first seat that they take makes one.

import { say } from "../kit/words.js";
import { get, patch, post, remove } from "./api.js";
import { canRemember, forgetSeatsWith, recall, remember } from "./saved.js";

const BROWSERS = {
  Edg: "Edge",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  Chrome: "Chrome",
  CriOS: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];

/** `{ id, name, token }`, or null. */
export function me() {
  return recall("player", null);
}

export function isPlayerToken(token) {
  return token.startsWith("trp_");
}

/** The seat that this browser's player sits in, or with the type "open", is challenged to. */
export function seatOfMine({ seats }, type = "human") {
  const id = me()?.id;
  return id && seats.find((seat) => seat.player === id && seat.type === type)?.seat;
}

export function sitsIn(game) {
  return seatOfMine(game) !== undefined;
}

/** Return the player, made or renamed as needed, or null where the server or the browser allows none. */
export async function asPlayer(name) {
  const known = await readProfile();
  if (known && name && name !== known.name) await rename(name);
  if (known || !canRemember()) return me();
  try {
    const made = await post("/v1/players", { name: name || say("Guest", "Invité") });
    remember("player", { id: made.id, name: made.name, token: made.token });
  } catch (problem) {
    if (problem.status !== 401 && problem.status !== 403) throw problem;
  }
  return me();
}

export async function rename(name) {
  const { id, token } = me();
  noteName(await patch(`/v1/players/${id}`, { name }, { token }));
}

/** The player's document, or null if there is no player, or this device is no longer theirs. */
export async function readProfile() {
  const profile = await readOwn("");
  if (profile && profile.name !== me()?.name) noteName(profile);
  return profile;
}

function noteName({ id, name }) {
  if (me()?.id !== id) return;
  remember("player", { ...me(), name });
  remember("name", name);
}

/** Read one of the player's own routes. A token that the server refuses is given up, and the answer is null. */
export async function readOwn(route) {
  const player = me();
  if (!player) return null;
  try {
    return await get(`/v1/players/${player.id}${route}`, { token: player.token });
  } catch (problem) {
    if (problem.status !== 401 && problem.status !== 404) throw problem;
    // Its seats keep the token, in case the server was only started on the wrong data.
    if (me()?.token === player.token) remember("player", null);
    return null;
  }
}

export async function endDevice({ id, current }) {
  const player = me();
  await remove(`/v1/players/${player.id}/tokens/${id}`, { token: player.token });
  if (!current) return;
  remember("player", null);
  forgetSeatsWith(player.token);
}

/** The path of a link that adds a device. Its token is in the fragment, which a browser never sends. */
export async function newDeviceLink() {
  const { id, token } = me();
  const name = say("A link that has not been used", "Un lien qui n’a pas servi");
  const issued = await post(`/v1/players/${id}/tokens`, { name }, { token });
  return `/#${new URLSearchParams({ player: id, device: issued.token })}`;
}

/** Trade a link's token for one of this device's own, so that the link works only once. */
export async function useDeviceLink({ id, name }, linkToken) {
  const path = `/v1/players/${id}/tokens`;
  const { tokens } = await get(path, { token: linkToken });
  const { token } = await post(path, { name: deviceName() }, { token: linkToken });
  remember("player", { id, name, token });
  remember("name", name);
  await remove(`${path}/${tokens.find(({ current }) => current).id}`, { token });
}

function deviceName() {
  const named = (name) => navigator.userAgent.includes(name);
  const parts = [BROWSERS[Object.keys(BROWSERS).find(named)], SYSTEMS.find(named)];
  return parts.filter(Boolean).join(" · ") || say("A browser", "Un navigateur");
}
