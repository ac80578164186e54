// The first screen: the games on offer, this browser's games, and the lobby.

import { get } from "../client/api.js";
import { moduleOf } from "../games/index.js";
import { h, render } from "../kit/dom.js";
import { masthead } from "../kit/masthead.js";
import { say } from "../kit/words.js";
import { acceptDroppedFiles, importButton } from "./importing.js";
import { Lobby } from "./lobby.js";
import { openSetup } from "./setup.js";
import { YourGames } from "./your-games.js";

export async function show({ root }) {
  const { kinds } = await get("/v1/kinds");
  const shelf = await Promise.all(
    kinds.map(async (kind) => ({ ...kind, module: await moduleOf(kind.kind) })),
  );
  const lists = [new YourGames(shelf, draw), new Lobby(shelf, draw)];

  function draw() {
    render(root, [
      masthead(
        null,
        h("a.button.quiet", { href: "/bots" }, say("Bots", "Robots")),
        importButton(),
        h("a.button.quiet", { href: "/docs" }, "API"),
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
        h("div.shelf", shelf.map(box)),
        h(
          "div.lists",
          lists.map((list) => list.view()),
        ),
      ),
    ]);
  }

  draw();
  for (const list of lists) list.keepFresh();
  acceptDroppedFiles();
}

function box(kind) {
  const { min, max } = kind.seats;
  const players = min === max ? min : `${min}–${max}`;
  return h(
    "button.box",
    { type: "button", onclick: () => openSetup(kind) },
    h("img", { src: `${kind.module.folder}/cover.svg`, alt: "" }),
    h("strong", kind.title),
    h("span", kind.module.tagline),
    h("small", players, say(" players", " joueurs"), kind.cooperative && say(" · together", " · ensemble")),
  );
}
