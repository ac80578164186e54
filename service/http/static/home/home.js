// The first screen: the games on offer, your games, challenges, history and ratings, and the lobby.

import { me, readProfile } from "../client/identity.js";
import { icon } from "../kit/controls.js";
import { h, render } from "../kit/dom.js";
import { masthead } from "../kit/masthead.js";
import { nameOf } from "../kit/seats.js";
import { say } from "../kit/words.js";
import { noteInSight } from "../players/alerts.js";
import { offerDeviceLink } from "../players/devices.js";
import { Ratings } from "../players/ratings.js";
import { Challenges } from "./challenges.js";
import { History } from "./history.js";
import { acceptDroppedFiles, importButton } from "./importing.js";
import { Lobby } from "./lobby.js";
import { openSetup } from "./setup.js";
import { loadShelf, shelfView } from "./shelf.js";
import { YourGames } from "./your-games.js";

const REFRESH_MS = 10_000;
const NO_RATING = say(
  "Tick “Rated game” when you start one.",
  "Cochez « Partie classée » en lançant une partie.",
);

export async function show({ root, secrets }) {
  const shelf = await loadShelf();
  const [yours, history, lobby] = [YourGames, History, Lobby].map((List) => new List(shelf, draw));
  const challenges = new Challenges(shelf, draw, yours);
  const ratings = new Ratings(shelf);
  const setUp = (kind) => openSetup(kind, opponentsIn([...yours.games, ...history.games]));

  async function refreshRatings() {
    const profile = await readProfile();
    if (profile) await ratings.update(profile);
    draw();
  }

  function draw() {
    render(root, [
      masthead(
        null,
        h("a.button.quiet", { href: "/bots" }, say("Bots", "Robots")),
        importButton(),
        h("a.button.quiet", { href: "/docs" }, "API"),
        me() && profileLink(me()),
      ),
      h(
        "main.home",
        h("h1", say("Pull up a chair", "Prenez place")),
        h(
          "p.lead",
          say(
            "Play the computer or your friends, then walk back through every move.",
            "Jouez contre l’ordinateur ou entre amis, puis revivez chaque coup.",
          ),
        ),
        shelfView(shelf, setUp),
        h(
          "div.lists",
          h("div.column", yours.view(), challenges.view(), history.view()),
          h("div.column", me() && ratings.view(NO_RATING), lobby.view()),
        ),
      ),
    ]);
  }

  draw();
  for (const list of [yours, history, lobby]) list.keepFresh();
  // After a failure the ratings stay as they are until the next try.
  const tryRatings = () => document.hidden || refreshRatings().catch(() => null);
  setInterval(tryRatings, REFRESH_MS);
  tryRatings();
  noteInSight("home");
  if (secrets.has("device")) offerDeviceLink(secrets.get("player"), secrets.get("device"));
  acceptDroppedFiles();
}

function profileLink({ id, name }) {
  const label = say("Your name and devices", "Votre nom et vos appareils");
  return h(
    "a.button.quiet.own",
    { href: `/players/${id}`, title: label, "aria-label": label },
    icon("person"),
    h("span", name),
  );
}

/** The other players in these games, once each, under the name that they had in the first. */
function opponentsIn(games) {
  const seats = games.flatMap((game) =>
    game.seats.map(({ player, seat }) => ({ id: player, name: nameOf(game, seat) })),
  );
  const met = new Set([me()?.id]);
  return seats.filter(({ id }) => id && !met.has(id) && met.add(id));
}
