// The Share dialog: a link to watch the game, and one that takes a seat to another device.

import { isPlayerToken, me } from "../client/identity.js";
import { forgetSeat, savedGame } from "../client/saved.js";
import { button } from "../kit/controls.js";
import { confirmThen, openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { addDeviceButton } from "../players/devices.js";
import { linkField } from "./links.js";

export function openShare(game) {
  const token = savedGame(game.id).tokens[game.you?.seat];
  // The seat's link is shown only on request, so that it is never copied in mistake for the other.
  let asked = false;
  openDialog(say("Share", "Partager"), ({ redraw }) => {
    const ask = () => {
      asked = true;
      redraw();
    };
    // A player's token opens all their games, so it is never handed out as the link to one seat.
    if (token && isPlayerToken(token)) {
      return h("div.share", watching(game), token === me()?.token && addDeviceButton());
    }
    const move = say("Move my seat to another device", "Passer ma place sur un autre appareil");
    return h("div.share", watching(game), token && (asked ? moving(game, token) : button(move, ask)));
  });
}

function watching({ id, visibility }) {
  if (visibility === "private") {
    return h(
      "p",
      say(
        "This game is private: only those who were invited can see it.",
        "Cette partie est privée : seuls ses invités peuvent la voir.",
      ),
    );
  }
  return linkField(
    say("Anyone with this link can watch", "Ce lien permet de regarder la partie"),
    `/play/${id}`,
  );
}

function moving(game, token) {
  const { seat } = game.you;
  const name = nameOf(game, seat);
  const remove = say("Remove the seat from this device", "Retirer la place de cet appareil");
  const question = say(
    "Is the link open on the other device?",
    "Le lien est-il ouvert sur l’autre appareil ?",
  );
  const forget = () => {
    forgetSeat(game.id, seat);
    location.assign("/");
  };
  return [
    linkField(
      say("Open this link on the other device", "Ouvrez ce lien sur l’autre appareil"),
      `/play/${game.id}#token=${token}`,
    ),
    h(
      "p",
      say(
        `Keep it to yourself: whoever has it plays as ${name}, and sees what ${name} sees.`,
        `Gardez-le pour vous : qui le détient joue pour ${name}, et voit ce que voit ${name}.`,
      ),
    ),
    button(remove, () => confirmThen(question, remove, forget)),
  ];
}
