// A game with open seats: joining and leaving it, inviting to it, and filling it with computers.

import { post, remove } from "../client/api.js";
import { asPlayer, seatOfMine, sitsIn } from "../client/identity.js";
import { forgetSeat, recall, remember, savedGame, saveGame, saveSeat } from "../client/saved.js";
import { RATED_TERMS } from "../home/rated.js";
import { computerAt } from "../home/seating.js";
import { clockNote } from "../kit/clocks.js";
import { button, field } from "../kit/controls.js";
import { confirmThen, guarded } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { nameOf, nameplate } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { answerButtons } from "../players/challenges.js";
import { asHost } from "./hosting.js";
import { linkField } from "./links.js";

const join = guarded(async ({ game, path }, name, sitAt) => {
  const { invite } = savedGame(game.id);
  // A second seat at one table is for someone else at this screen, and gets a token of its own.
  const player = sitsIn(game) ? null : await asPlayer(name);
  const request = { invite, name: name || say("Guest", "Invité") };
  const { seat, token } = await post(`${path}/join`, request, { token: player?.token });
  remember("name", name);
  saveSeat(game.id, seat, token ?? player.token);
  saveGame(game.id, { invite: undefined });
  await sitAt(seat);
});

const leave = guarded(async ({ game, path, token }, getUp) => {
  await post(`${path}/leave`, {}, { token });
  await getUp(game.you.seat);
});

const free = guarded(async (feed, seat, getUp) => {
  const { id, you } = feed.game;
  const { invite } = await remove(`${feed.path}/seats/${seat}`, { token: savedGame(id).host });
  saveGame(id, { invites: { ...savedGame(id).invites, [seat]: invite } });
  if (you?.seat === seat) return getUp(seat);
  if (savedGame(id).tokens[seat]) forgetSeat(id, seat);
  await feed.refresh();
});

/** `sitAt` and `getUp` are called with a seat that this browser has just taken, or given up. */
export function waitingRoom(feed, module, { sitAt, getUp }) {
  const { game } = feed;
  const { host, invite, invites } = savedGame(game.id);
  const challenged = seatOfMine(game, "open") !== undefined;
  const hasRoom = game.seats.some(({ type, player }) => type === "open" && !player);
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
    game.rated && h("p", h("strong", say("Rated game. ", "Partie classée. ")), RATED_TERMS),
    h(
      "ul",
      game.seats.map(({ seat, type, player }) =>
        h(
          "li",
          nameplate(game, seat),
          type === "open" && !player && openSeat(seat),
          host && !game.rated && freeButton(feed, seat, getUp),
        ),
      ),
    ),
    challenged
      ? answerButtons(game, () => location.assign("/"))
      : (invite || (game.visibility === "public" && hasRoom && !game.you)) && joinForm(feed, sitAt),
    host ? h("footer", abortButton(feed)) : game.you && h("footer", leaveButton(feed, getUp)),
  );
}

function leaveButton(feed, getUp) {
  const label = say("Leave the table", "Quitter la table");
  const question = say("Give up your seat?", "Céder votre place ?");
  return button(label, () => confirmThen(question, label, () => leave(feed, getUp)));
}

function freeButton(feed, seat, getUp) {
  const name = nameOf(feed.game, seat);
  const { type, player } = feed.game.seats[seat];
  const [label, question] =
    type === "open" && !player
      ? [
          say("New link", "Nouveau lien"),
          say(
            "End this seat’s invite link, and make a new one?",
            "Remplacer le lien d’invitation de cette place ?",
          ),
        ]
      : [
          say("Free this seat", "Libérer cette place"),
          say(`Take this seat from ${name}?`, `Retirer cette place à ${name} ?`),
        ];
  return button(label, () => confirmThen(question, label, () => free(feed, seat, getUp)), { key: "free" });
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
