// Taking a game away as a file, and playing on from a point of its past.

import { makeGame } from "../client/admission.js";
import { send } from "../client/api.js";
import { me } from "../client/identity.js";
import { seatChooser, seatsFor } from "../home/seating.js";
import { startFooter, submitting } from "../home/setup.js";
import { guarded, openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { saveFile } from "../kit/files.js";
import { nameOf } from "../kit/seats.js";
import { say } from "../kit/words.js";

/** A plain link could not carry the token, so the file is fetched first. */
export const download = guarded(async (game, token) => {
  const response = await send(`/v1/games/${game.id}/export`, { token, signal: null });
  saveFile(`${game.kind}-${game.id}.jsonl`, await response.blob());
});

/** Why no point of this game can be forked for now, or null. */
export function forkObstacle(latest, kind) {
  if (!kind.has_secrets || latest.status !== "running") return null;
  return say(
    "A fork would give away this game’s secrets. Wait until it has ended.",
    "Cela dévoilerait les secrets de la partie. Attendez qu’elle soit finie.",
  );
}

/**
 * The event, among those up to the point shown, that keeps `seat` from playing on, if there is one. A fork
 * keeps its resignations, so a seat that has resigned cannot be played again.
 */
export function firstEnding(events, seat) {
  const ends = ({ type, seat: whose }) =>
    type === "game_finished" || type === "game_aborted" || (type === "seat_resigned" && whose === seat);
  return events.find(ends);
}

function whyEarlier({ type }) {
  return type === "seat_resigned"
    ? say(
        "A fork would keep your resignation, so this one starts just before it.",
        "Votre abandon resterait acquis : la reprise part donc de juste avant.",
      )
    : say(
        "The game was over there, so this starts from the last point that can be played.",
        "La partie était finie : la reprise part donc du dernier moment où l’on peut jouer.",
      );
}

/** `seat` is the visitor's, if they had one, and `ending` the event that they were taken back before. */
export function openFork(game, { seat: held, ending, token }) {
  const resigned = game.seats.filter((each) => each.resigned).map(({ seat }) => seat);
  const playable = [held, ...game.to_move, ...game.seats.keys()];
  const own = playable.find((seat) => seat != null && !resigned.includes(seat));
  const choices = game.seats.map(({ seat, level }) => (seat === own ? "human" : (level ?? "medium")));
  const names = game.seats.map(({ seat }) => nameOf(game, seat));
  const fork = () => {
    // The copied log speaks of the old names, so the seats keep them.
    const named = (seat, index) =>
      seat.type === "open" ? seat : { ...seat, name: game.seats[index].name ?? undefined };
    return makeGame(
      `/v1/games/${game.id}/fork`,
      { at: game.version, seats: seatsFor(choices, "", []).map(named) },
      game.visibility === "private" || token === me()?.token ? token : undefined,
    );
  };
  let refusal;
  openDialog(say("Play on from here", "Reprendre la partie d’ici"), ({ redraw }) => {
    const onsubmit = submitting(fork, (problem) => {
      refusal = problem.message;
      redraw();
    });
    const fixed = { min: choices.length, max: choices.length };
    return h(
      "form",
      { onsubmit },
      ending && h("p", h("strong", whyEarlier(ending))),
      h(
        "p",
        say(
          "This makes a new game. The old one stays as it is.",
          "Cela crée une nouvelle partie, sans toucher à l’ancienne.",
        ),
      ),
      seatChooser(choices, fixed, redraw, { names, resigned }),
      startFooter(refusal),
    );
  });
}
