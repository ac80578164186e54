// The Rules dialog: what is particular to this game, then the server's rules, then how to play on screen.

import { optionSchemas } from "../home/options.js";
import { perGame, perMove } from "../kit/clocks.js";
import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

export function openRules(game, { kind, module, pack }) {
  const own = module.rules({ game, pack }).filter(Boolean);
  const particular = [
    own.length ? own : optionLines(game, kind, module),
    clockRule(game) ?? [],
    bankRule(game) ?? [],
  ].flat();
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

/** For a module with no `rules`: the options that differ from the defaults, labelled as in the set-up. */
function optionLines(game, kind, module) {
  const lines = Object.entries(game.options).flatMap(([name, value]) => {
    const { label, text } = describeOption(name, value, kind, module);
    const isUsual = JSON.stringify(value) === JSON.stringify(kind.options[name]);
    return isUsual ? [] : h("li", label, say(": ", " : "), h("b", text));
  });
  return lines.length ? [h("ul.options", lines)] : [];
}

function describeOption(name, value, kind, module) {
  const { label, values = {} } = module.options[name] ?? {};
  if (name === "pack" && kind.packs.length) {
    const own = say(`${value.id}, from a file`, `${value.id}, depuis un fichier`);
    return { label: say("Content pack", "Contenu"), text: typeof value === "string" ? value : own };
  }
  const plain = { true: say("yes", "oui"), false: say("no", "non") }[value] ?? JSON.stringify(value);
  return {
    label: label ?? optionSchemas(kind.schemas.options)[name]?.description ?? name,
    text: values[value] ?? (typeof value === "string" ? value : plain),
  };
}

function clockRule({ seats, you, move_seconds, on_timeout }) {
  const seconds = you ? seats[you.seat].move_seconds : move_seconds;
  if (!seconds) return null;
  const outcome =
    on_timeout === "resign"
      ? say("A player whose time runs out resigns.", "Un joueur qui dépasse son temps abandonne.")
      : say(
          "When time runs out, the computer plays that turn. The third time in a row, the player resigns.",
          "Si le temps est écoulé, l’ordinateur joue ce tour. À la troisième fois de suite, le joueur abandonne.",
        );
  return `${say("Clock:", "Pendule :")} ${perMove(seconds)}. ${outcome}`;
}

function bankRule({ seats, you, time_bank }) {
  const bank = you ? seats[you.seat].time_bank : time_bank;
  if (!bank) return null;
  const outcome = say("A player whose bank is empty resigns.", "Un joueur qui épuise sa réserve abandonne.");
  return `${say("Time bank:", "Réserve de temps :")} ${perGame(bank)}. ${outcome}`;
}

/** A string is a paragraph, and anything else is drawn as it is. */
function part(heading, items) {
  if (!items.length) return null;
  return [heading && h("h3", heading), items.map((item) => (typeof item === "string" ? h("p", item) : item))];
}
