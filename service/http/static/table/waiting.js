// A game with open seats: joining it, inviting to it, and filling it with computers.

import { post } from "../client/api.js";
import { recall, remember, savedGame, saveGame, saveSeat } from "../client/saved.js";
import { computerAt } from "../home/seating.js";
import { clockNote } from "../kit/clocks.js";
import { button, field } from "../kit/controls.js";
import { confirmThen, guarded } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { nameplate } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { linkField } from "./links.js";

const join = guarded(async ({ game, path }, name, sitAt) => {
  const { invite } = savedGame(game.id);
  const { seat, token } = await post(`${path}/join`, { invite, name: name || say("Guest", "Invité") });
  remember("name", name);
  saveSeat(game.id, seat, token);
  saveGame(game.id, { invite: undefined });
  await sitAt(seat);
});

const asHost = guarded(async (feed, route, body) => {
  await post(`${feed.path}/${route}`, body, { token: savedGame(feed.game.id).host });
  await feed.refresh();
});

export function waitingRoom(feed, module, sitAt) {
  const { game } = feed;
  const { host, invite, invites } = savedGame(game.id);
  const openSeat = (seat) => [
    invites[seat] &&
      linkField(say("Invite link", "Lien d’invitation"), `/play/${game.id}#invite=${invites[seat]}`),
    host &&
      button(say("Seat a computer", "Placer un ordinateur"), () =>
        asHost(feed, `seats/${seat}`, computerAt(seat, "medium", module.names)),
      ),
  ];
  return h(
    "section.waiting.sheet",
    h(
      "h2",
      say("The game starts once every seat is taken", "La partie commence quand la table est complète"),
    ),
    clockNote(game),
    h(
      "ul",
      game.seats.map(({ seat, type }) => h("li", nameplate(game, seat), type === "open" && openSeat(seat))),
    ),
    (invite || (game.visibility === "public" && !game.you)) && joinForm(feed, sitAt),
    host && h("footer", abortButton(feed)),
  );
}

function abortButton(feed) {
  const label = say("Call the game off", "Annuler la partie");
  const question = say("Call this game off for everyone?", "Annuler cette partie pour tout le monde ?");
  return button(label, () => confirmThen(question, label, () => asHost(feed, "abort")));
}

function joinForm(feed, sitAt) {
  const onsubmit = (event) => {
    event.preventDefault();
    join(feed, event.target.elements.player.value.trim(), sitAt);
  };
  const onmount = (input) => {
    input.value = recall("name", "");
    input.focus();
  };
  return h(
    "form.row",
    { onsubmit },
    field(say("Your name", "Votre nom"), h("input", { name: "player", maxlength: 100, onmount })),
    h("button.button.primary", say("Take a seat", "Prendre place")),
  );
}
