// Telling someone who is looking elsewhere that a game waits for them.

import { readOwn } from "../client/identity.js";
import { recall, remember } from "../client/saved.js";
import { checkbox } from "../kit/controls.js";
import { toast } from "../kit/dialog.js";
import { nameOf } from "../kit/seats.js";
import { say } from "../kit/words.js";

const REFRESH_MS = 10_000;

export const YOUR_TURN = say("Your turn", "À vous");
export const CHALLENGE = say("Challenge", "Défi");

/** Name the tab, after what waits there if anything does. */
export function setTitle(news, ...names) {
  document.title = [news && `● ${news}`, ...names, "Treering"].filter(Boolean).join(" · ");
}

function notifies() {
  return recall("notify", false) && window.Notification?.permission === "granted";
}

/** The browser's permission is asked for only when this is ticked. Over plain HTTP there is none to be had. */
export function notifyChoice(redraw) {
  if (!window.Notification || !window.isSecureContext) return null;
  const choose = async (wanted) => {
    remember("notify", wanted);
    if (wanted && !notifies() && (await Notification.requestPermission()) !== "granted") {
      toast(
        say("This browser blocks notifications from here.", "Ce navigateur bloque les notifications d’ici."),
      );
    }
    redraw();
  };
  return checkbox(say("Notify me when it is my turn", "Me prévenir quand c’est à moi"), notifies(), choose);
}

/** Raises a notification for each game that has begun to wait since the last `update`, and closes it afterwards. */
export class Alerts {
  /** By tag, what waited at the last update, with its notification if it had one. */
  #known;

  /** `turns` and `challenges` are games. Those of the first call are no news: the page has just shown them. */
  update(turns, challenges = []) {
    const waiting = new Map([
      ...turns.map((game) => [`turn ${game.id}`, [YOUR_TURN, game]]),
      ...challenges.map((game) => [`challenge ${game.id}`, [CHALLENGE, game]]),
    ]);
    const known = this.#known;
    for (const [tag, notification] of known ?? []) {
      if (!waiting.has(tag)) notification?.close();
    }
    const raise = (tag, news) => (!known || known.has(tag) ? known?.get(tag) : notify(tag, ...news));
    this.#known = new Map([...waiting].map(([tag, news]) => [tag, raise(tag, news)]));
  }
}

/** Tabs that see the same turn give it the same `tag`, and the browser shows it once. */
function notify(tag, title, game) {
  if (!notifies() || [game.id, "home"].includes(recall("inSight"))) return null;
  const body = game.seats.map(({ seat }) => nameOf(game, seat)).join(", ");
  try {
    const notification = new Notification(title, { body, tag, icon: "/static/logo.svg" });
    notification.onclick = () => {
      notification.close();
      window.focus();
      if (location.pathname !== `/play/${game.id}`) location.assign(`/play/${game.id}`);
    };
    return notification;
  } catch {
    // Chrome on Android takes notifications only from a service worker.
    return null;
  }
}

/** Tell the other tabs while this one is in sight, so that they raise no notification of what it shows. */
export function noteInSight(name) {
  const leave = () => recall("inSight") === name && remember("inSight", null);
  const note = () => (document.hidden ? leave() : remember("inSight", name));
  document.addEventListener("visibilitychange", note);
  addEventListener("pagehide", leave);
  note();
}

/** At one table, keep raising notifications of the player's other games, and of challenges. */
export function watchOtherGames(id) {
  const alerts = new Alerts();
  const refresh = async () => {
    const owed = notifies() && (await readOwn("/turns").catch(() => null));
    if (!owed) return;
    const others = owed.turns.map(({ data }) => data.game).filter((game) => game.id !== id);
    alerts.update(others, owed.challenges);
  };
  setInterval(refresh, REFRESH_MS);
  refresh();
}
