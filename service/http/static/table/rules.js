// The Rules dialog: what is particular to this game, then the server's rules, then how to play on screen.

import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

export function openRules(game, { kind, module, pack }) {
  const particular = module.rules({ game, pack }).filter(Boolean);
  const standard = particular.length > 0 && say("The standard rules", "Les règles de base");
  const keys = module.keys.map(([keys, effect]) => [h("dt", h("kbd", keys)), h("dd", effect)]);
  openDialog(kind.title, () =>
    h(
      "div.rules",
      part(say("In this game", "Dans cette partie"), particular),
      part(standard, kind.rules.split("\n\n")),
      part(say("On screen", "À l’écran"), module.help),
      h("dl.keys", keys),
    ),
  );
}

/** A string is a paragraph, and anything else is drawn as it is. */
function part(heading, items) {
  if (!items.length) return null;
  return [heading && h("h3", heading), items.map((item) => (typeof item === "string" ? h("p", item) : item))];
}
