// The buttons above a table.

import { enter } from "../client/saved.js";
import { button, icon } from "../kit/controls.js";
import { confirmThen, openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { linkField } from "./links.js";
import { openRules } from "./rules.js";
import { isAwaited } from "./status.js";

export function tool(name, label, action, enabled = true) {
  const props = { key: name, enabled, class: { quiet: true }, title: label, "aria-label": label };
  return button([icon(name), h("span", label)], action, props);
}

export function tools(game, stage, player) {
  const playing = game.status === "running" && game.you && !game.seats[game.you.seat].resigned;
  const resign = say("Resign", "Abandonner");
  const askToResign = () =>
    confirmThen(say("Resign this game?", "Abandonner cette partie ?"), resign, () => player.resign());
  const mayAsk = isAwaited(game) && !player.advice;
  return [
    playing && tool("undo", say("Undo", "Reprendre"), () => player.undo(), player.mayUndo),
    playing && game.hints && tool("hint", say("Hint", "Conseil"), () => player.askForHint(), mayAsk),
    rulesTool(game, stage),
    tool("replay", say("Replay", "Revoir"), () => enter(game.id, "replay")),
    game.visibility !== "private" && tool("link", say("Share", "Partager"), () => share(game)),
    playing && tool("flag", resign, askToResign),
  ];
}

export function rulesTool(game, stage) {
  return tool("rules", say("Rules", "Règles"), () => openRules(game, stage));
}

function share(game) {
  const label = say("Anyone with this link can watch", "Ce lien permet de regarder la partie");
  openDialog(say("Share", "Partager"), () => linkField(label, `/play/${game.id}`));
}
