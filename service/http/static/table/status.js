// Whose move it is, how long they have, and what the server advises.

import { hasEnded } from "../client/feed.js";
import { button, icon } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { join, say } from "../kit/words.js";

export const STATUSES = {
  waiting: say("Waiting for players", "En attente de joueurs"),
  running: say("In play", "En cours"),
  finished: say("Finished", "Terminée"),
  aborted: say("Stopped", "Arrêtée"),
};

export function isAwaited(game) {
  return game.status === "running" && game.you?.decision != null;
}

export function statusLine(game, connected, prompt) {
  if (hasEnded(game)) return null;
  const lost = say("Connection lost. Trying again…", "Connexion perdue. Nouvel essai…");
  const deadline = game.seats[isAwaited(game) ? game.you.seat : game.to_move[0]]?.deadline;
  return [
    h(
      "p.status",
      { role: "status", class: { yours: connected && isAwaited(game), lost: !connected } },
      h("strong", connected ? headline(game) : lost),
      connected && prompt && h("span", prompt),
    ),
    deadline && h("span.clock", { key: deadline, role: "timer", onmount: (at) => countDown(at, deadline) }),
    !game.you && h("span.watching", say("You are watching", "Vous regardez")),
  ];
}

function headline(game) {
  if (game.status !== "running") return STATUSES[game.status];
  if (isAwaited(game)) return say("Your turn", "À vous");
  const names = join(game.to_move.map((seat) => nameOf(game, seat)));
  return say(`Waiting for ${names}`, `On attend ${names}`);
}

/** It writes an attribute that the stylesheet shows, since a redraw would take a text node away. */
function countDown(element, deadline) {
  if (!element.isConnected) return;
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - Date.now()) / 1000));
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  element.dataset.left = seconds < 7200 ? clock : `${Math.floor(seconds / 3600)} h`;
  setTimeout(countDown, 500, element, deadline);
}

export function adviceBar(advice, { board, play }, scene) {
  if (!advice) return null;
  // The panel grows when its moves arrive, so it is brought into sight again then.
  const onmount = (element) => element.closest(".advice").scrollIntoView({ block: "nearest" });
  const choice = ({ move, text }, rank) =>
    button(board.label?.(move, scene) ?? text, () => play(move), { class: { primary: rank === 0 }, onmount });
  return h(
    "section.advice.panel",
    { "aria-live": "polite", onmount },
    h("h2", icon("hint"), say("Hint, best first", "Conseil, le meilleur d’abord")),
    advice.moves?.map(choice) ?? h("p", say("Thinking…", "Réflexion…")),
  );
}
