// The dialog that starts a game against a public bot.

import { makeGame } from "../client/admission.js";
import { recall, remember } from "../client/saved.js";
import { placeName } from "../home/seating.js";
import { startFooter, submitting } from "../home/setup.js";
import { perMove } from "../kit/clocks.js";
import { field, select } from "../kit/controls.js";
import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

const CLOCKS = [30, 60, 120, 300].map((seconds) => [seconds, perMove(seconds)]);
const NO_CLOCK = [null, say("None", "Aucune")];

export function openChallenge(kind, bot) {
  // Others wait for a bot with `max_games`, so the server wants a clock for the person.
  const clocks = bot.max_games ? CLOCKS : [NO_CLOCK, ...CLOCKS];
  const form = { name: recall("name", ""), first: "random", seconds: bot.max_games ? 120 : null };
  const starters = [
    ["random", say("Drawn at random", "Tiré au sort")],
    [0, say("You", "Vous")],
    [1, say("The bot", "Le robot")],
  ];
  openDialog(say(`Play ${bot.label}`, `Jouer avec ${bot.label}`), ({ redraw }) => {
    const set = (name) => (value) => {
      form[name] = value;
      redraw();
    };
    const oninput = ({ target }) => set("name")(target.value);
    const refused = (problem) => set("refusal")(problem.message);
    return h(
      "form",
      { onsubmit: submitting(() => start(kind, bot, form), refused) },
      field(say("Your name", "Votre nom"), h("input", { value: form.name, maxlength: 100, oninput })),
      field(say("Who starts", "Qui commence"), select(starters, form.first, set("first"))),
      field(say("Your clock", "Votre pendule"), select(clocks, form.seconds, set("seconds"))),
      startFooter(form.refusal),
    );
  });
}

function start(kind, bot, { name, first, seconds }) {
  remember("name", name);
  const person = { type: "human", name: name.trim() || placeName(0), move_seconds: seconds ?? undefined };
  const others = Array(Math.max(kind.seats.min - 1, 1)).fill({ type: "bot", bot: bot.id });
  return makeGame("/v1/games", { kind: kind.kind, seats: [person, ...others], first_seat: first });
}
