// The buttons above a table.

import { enter } from "../client/saved.js";
import { button, icon } from "../kit/controls.js";
import { confirmThen, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { openRules } from "./rules.js";
import { openShare } from "./share.js";
import { isAwaited } from "./status.js";

/** An `obstacle` disables the tool and is its tooltip. A finger gets no tooltip, so a press shows it too. */
export function tool(name, label, action, obstacle = null) {
  const props = { key: name, class: { quiet: true }, title: obstacle ?? label, "aria-label": label };
  const press = obstacle ? () => toast(obstacle) : action;
  return button([icon(name), h("span", label)], press, { ...props, "aria-disabled": Boolean(obstacle) });
}

export function tools(game, stage, player) {
  const playing = game.status === "running" && game.you && !game.seats[game.you.seat].resigned;
  const resign = say("Resign", "Abandonner");
  const askToResign = () =>
    confirmThen(say("Resign this game?", "Abandonner cette partie ?"), resign, () => player.resign());
  const hint = () =>
    tool("hint", say("Hint", "Conseil"), () => player.askForHint(), hintObstacle(game, player));
  return [
    playing && tool("undo", say("Undo", "Reprendre"), () => player.undo(), player.undoObstacle),
    playing && game.hints && hint(),
    rulesTool(game, stage),
    tool("replay", say("Replay", "Revoir"), () => enter(game.id, "replay")),
    game.tournament && tournamentTool(game),
    tool("link", say("Share", "Partager"), () => openShare(game)),
    playing && tool("flag", resign, askToResign),
  ];
}

export function tournamentTool({ tournament }) {
  return tool("cup", say("Tournament", "Tournoi"), () => location.assign(`/tournaments/${tournament}`));
}

function hintObstacle(game, player) {
  if (!isAwaited(game)) return say("Hints are for your own turn.", "Les conseils attendent votre tour.");
  return (
    player.advice && say("You already have a hint for this move.", "Vous avez déjà un conseil pour ce coup.")
  );
}

export function rulesTool(game, stage) {
  return tool("rules", say("Rules", "Règles"), () => openRules(game, stage));
}
