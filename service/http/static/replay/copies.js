// Taking a game away as a file, and playing on from a point of its past.

import { makeGame } from "../client/admission.js";
import { send } from "../client/api.js";
import { hasEnded } from "../client/feed.js";
import { seatChooser, seatsFor } from "../home/seating.js";
import { startFooter, submitting } from "../home/setup.js";
import { guarded, openDialog, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { say } from "../kit/words.js";

/** A plain link could not carry the token, so the file is fetched first. */
export const download = guarded(async (game, token) => {
  const response = await send(`/v1/games/${game.id}/export`, { token, signal: null });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: `${game.kind}-${game.id}.jsonl` }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
});

function obstacle(game, latest, kind) {
  if (hasEnded(game))
    return say("The game is over here: step back first.", "La partie est finie ici : reculez d’abord.");
  if (!kind.has_secrets || latest.status !== "running") return null;
  return say(
    "A fork would give away this game’s secrets. Wait until it has ended.",
    "Cela dévoilerait les secrets de la partie. Attendez qu’elle soit finie.",
  );
}

export function openFork(game, latest, { kind }, token) {
  const reason = obstacle(game, latest, kind);
  if (reason) return toast(reason);
  const own = game.you?.seat ?? game.to_move[0] ?? 0;
  const choices = game.seats.map(({ seat, level }) => (seat === own ? "human" : (level ?? "medium")));
  const names = game.seats.map(({ seat }) => nameOf(game, seat));
  const fork = () => {
    // The copied log speaks of the old names, so the seats keep them.
    const named = (seat, index) => (seat.type === "open" ? seat : { ...seat, name: names[index] });
    return makeGame(
      `/v1/games/${game.id}/fork`,
      { at: game.version, seats: seatsFor(choices, "", names).map(named) },
      token,
    );
  };
  let refusal;
  openDialog(say("Play on from here", "Reprendre la partie d’ici"), ({ redraw }) => {
    const onsubmit = submitting(fork, (message) => {
      refusal = message;
      redraw();
    });
    const fixed = { min: choices.length, max: choices.length };
    return h(
      "form",
      { onsubmit },
      h(
        "p",
        say(
          "This makes a new game. The old one stays as it is.",
          "Cela crée une nouvelle partie, sans toucher à l’ancienne.",
        ),
      ),
      seatChooser(choices, fixed, redraw, names),
      startFooter(refusal),
    );
  });
}
