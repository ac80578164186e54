// The column beside the board: the log, and the whole table in words.

import { inWords } from "../games/plain/game.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { log } from "./log.js";

export function journal(scene, stage, extra) {
  const title = say("The table in words", "La table en mots");
  return h(
    "aside.journal",
    extra,
    log(scene, stage),
    h("details.panel", h("summary", title), inWords(scene, stage.play)),
  );
}
