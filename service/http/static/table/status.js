// Whose move it is, how long they have, and what the server advises.

import { hasEnded } from "../client/feed.js";
import { button, icon } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { amount, join, say } from "../kit/words.js";
import { clock } from "./clock.js";
import { isOverdue } from "./stand-in.js";

const STATUSES = {
  waiting: say("Waiting for players", "En attente de joueurs"),
  running: say("In play", "En cours"),
  finished: say("Finished", "Terminée"),
  aborted: say("Stopped", "Arrêtée"),
};

export function statusOf({ status, paused }) {
  return paused && status === "running" ? say("Paused", "En pause") : STATUSES[status];
}

export function isAwaited({ status, you, seats }) {
  return status === "running" && you?.decision != null && !seats[you.seat].resigned;
}

/** The seats whose players the game waits for, among those that `tokens` has. */
export function awaitedAmong({ to_move, seats, paused }, tokens) {
  return paused ? [] : to_move.filter((seat) => tokens[seat] && !seats[seat].resigned);
}

export function waitingFor(game) {
  if (game.paused) return statusOf(game);
  const names = join(game.to_move.map((seat) => nameOf(game, seat)));
  return say(`Waiting for ${names}`, `On attend ${names}`);
}

export function statusLine(game, connected, prompt) {
  if (hasEnded(game)) return null;
  const lost = say("Connection lost. Trying again…", "Connexion perdue. Nouvel essai…");
  const yours = connected && isAwaited(game) && !isOverdue(game);
  const timed = isAwaited(game) ? [game.you.seat] : game.to_move;
  // A bank has its own place, above the board.
  const clocked = timed.map((seat) => game.seats[seat]).filter(({ move_seconds }) => move_seconds);
  const [deadline] = clocked.flatMap(({ deadline }) => deadline ?? []).sort();
  return [
    h(
      "p.status",
      { role: "status", class: { yours, lost: !connected } },
      h("strong", connected ? headline(game) : lost),
      connected && !game.paused && !isOverdue(game) && prompt && h("span", prompt),
      connected && heldNote(game),
    ),
    deadline && clock(deadline),
  ];
}

/** Why no clock runs for those whom a rematch waits for. */
function heldNote(game) {
  const held = game.to_move.filter((seat) => game.seats[seat].clock_held && seat !== game.you?.seat);
  if (!held.length) return null;
  const names = join(held.map((seat) => nameOf(game, seat)));
  const note = say(
    `The clock waits for ${names} to accept the rematch.`,
    `La pendule attend que la revanche soit acceptée par ${names}.`,
  );
  return h("span", note);
}

function headline(game) {
  if (game.status !== "running") return statusOf(game);
  if (isOverdue(game)) return say("The computer is playing for you", "L’ordinateur joue pour vous");
  return isAwaited(game) ? say("Your turn", "À vous") : waitingFor(game);
}

export function adviceBar(advice, { board, play }, scene) {
  if (!advice) return null;
  // The panel grows when its moves arrive, so it is brought into sight again then.
  const onmount = (element) => element.closest(".advice").scrollIntoView({ block: "nearest" });
  const choice = ({ move, text, loss }, rank) =>
    button(board.label?.(move, scene) ?? text, () => play(move), {
      class: { primary: rank === 0 },
      "data-loss": loss > 0 && `−${amount(loss, advice.unit)}`,
      onmount,
    });
  return h(
    "section.advice.panel",
    { "aria-live": "polite", onmount },
    h("h2", icon("hint"), say("Hint, best first", "Conseil, le meilleur d’abord")),
    advice.moves?.map(choice) ?? h("p", say("Thinking…", "Réflexion…")),
  );
}
