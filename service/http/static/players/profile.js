// A player's screen. Others challenge them here, and they manage their own name and devices.

import { get } from "../client/api.js";
import { me, readOwn, readProfile, rename } from "../client/identity.js";
import { PublicGames } from "../home/history.js";
import { openSetup } from "../home/setup.js";
import { loadShelf, shelfView } from "../home/shelf.js";
import { field } from "../kit/controls.js";
import { guarded } from "../kit/dialog.js";
import { h, render } from "../kit/dom.js";
import { masthead } from "../kit/masthead.js";
import { say } from "../kit/words.js";
import { linkField } from "../table/links.js";
import { notifyChoice, setTitle } from "./alerts.js";
import { deviceList } from "./devices.js";
import { Ratings } from "./ratings.js";

export async function show({ root, id }) {
  const shelf = await loadShelf();
  const ratings = new Ratings(shelf);
  const games = new PublicGames(shelf, draw, id);
  let player;
  /** Null on someone else's screen. */
  let devices;

  async function refresh() {
    const own = me()?.id === id && (await readProfile());
    player = own || (await get(`/v1/players/${id}`));
    devices = own ? (await readOwn("/tokens"))?.tokens : null;
    await ratings.update(player);
    draw();
  }

  function draw() {
    const challenge = (kind) => openSetup(kind, [{ id, name: player.label }], id);
    const rated = ratings.view(say("No rated game has ended yet.", "Aucune partie classée pour l’instant."));
    const lead = say("Choose a game to challenge this player.", "Choisissez un jeu pour lui lancer un défi.");
    setTitle(null, player.label);
    render(root, [
      masthead(null),
      h(
        "main.home.profile",
        h("h1", h("bdi", player.label)),
        !devices && [h("p.lead", lead), shelfView(shelf, challenge)],
        h(
          "div.lists",
          devices ? [settings(player, refresh), deviceList(devices, refresh), rated] : [rated, games.view()],
        ),
      ),
    ]);
  }

  await refresh();
  if (!devices) games.keepFresh();
}

const saveName = guarded(async (name, saved) => {
  await rename(name);
  await saved();
});

function settings(player, changed) {
  const onsubmit = (event) => {
    event.preventDefault();
    saveName(event.target.elements.player.value.trim(), changed);
  };
  const onmount = (input) => {
    input.value = player.name;
  };
  const name = h("input", { name: "player", required: true, pattern: ".*\\S.*", maxlength: 100, onmount });
  const title = say("You", "Vous");
  return h(
    "section.panel.settings",
    { "aria-label": title },
    h("h2", title),
    h(
      "form.row",
      { onsubmit },
      field(say("Your name", "Votre nom"), name),
      h("button.button", say("Save", "Enregistrer")),
    ),
    linkField(
      say("Anyone with this link can challenge you", "Ce lien permet de vous défier"),
      `/players/${player.id}`,
    ),
    notifyChoice(changed),
  );
}
