// Chooses the screen for the address. Going to another screen loads the page anew.

import { Problem } from "./client/api.js";
import { h, render } from "./kit/dom.js";
import { masthead } from "./kit/masthead.js";
import { language, say } from "./kit/words.js";

/** Each address with its screen's module, which exports `show`. The server lists the same addresses. */
const SCREENS = [
  [/^\/$/, () => import("./home/home.js")],
  [/^\/play\/([^/]+)\/?$/, () => import("./table/play.js")],
  [/^\/replay\/([^/]+)\/?$/, () => import("./replay/replay.js")],
  [/^\/bots(?:\/([^/]+))?\/?$/, () => import("./bots/bots.js")],
  [/^\/players\/([^/]+)\/?$/, () => import("./players/profile.js")],
  [/^\/tournaments\/([^/]+)\/?$/, () => import("./bots/tournament.js")],
];

function trouble(error) {
  return [
    masthead(),
    h(
      "main.trouble.sheet",
      h("h1", say("This page cannot be shown", "Cette page ne peut pas s’afficher")),
      h("p", { role: "alert" }, error.message),
      h("a.button.primary", { href: "/" }, say("Choose a game", "Choisir un jeu")),
    ),
  ];
}

const root = document.getElementById("screen");
const fail = (error) => {
  if (!(error instanceof Problem)) reportError(error);
  render(root, trouble(error));
};

// The secrets leave the address bar before anything is fetched.
const secrets = new URLSearchParams(location.hash.slice(1));
history.replaceState(history.state, "", location.pathname + location.search);
// A link pasted over the same game changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.documentElement.lang = language;
showScreen().catch(fail);

async function showScreen() {
  for (const [address, load] of SCREENS) {
    const [found, id] = location.pathname.match(address) ?? [];
    if (found) return (await load()).show({ root, id, secrets, fail });
  }
  const detail = say("There is nothing at this address.", "Il n’y a rien à cette adresse.");
  throw new Problem({ status: 404, detail });
}
