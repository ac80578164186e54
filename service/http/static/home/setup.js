// The dialog that starts a game. It opens with the choices made last time.

import { makeGame } from "../client/admission.js";
import { get } from "../client/api.js";
import { recall, remember } from "../client/saved.js";
import { checkbox, field, select } from "../kit/controls.js";
import { guarded, openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { dropSeat, optionFields } from "./options.js";
import { seatChooser, seatsFor } from "./seating.js";

/** Multiples of the pause that suits the game. */
const PACES = [
  [2, say("Leisurely", "Tranquille")],
  [1, say("Steady", "Normal")],
  [0.4, say("Brisk", "Vif")],
  [0, say("Instant", "Instantané")],
];

export const openSetup = guarded(async (kind) => {
  const { schemas } = await get(`/v1/kinds/${kind.kind}`);
  const size = Math.min(Math.max(kind.module.seats, kind.seats.min), kind.seats.max);
  const form = {
    seats: ["human", ...Array(size - 1).fill("medium")],
    options: {},
    pace: 1,
    ...recall(`setup.${kind.kind}`),
    name: recall("name", ""),
    listed: false,
  };
  const dialog = openDialog(kind.title, ({ redraw }) => {
    const set = (name) => (value) => {
      form[name] = value;
      redraw();
    };
    const onsubmit = submitting(() => start(kind, form), set("refusal"));
    const oninput = ({ target }) => set("name")(target.value);
    const seats = form.seats.length;
    const reseated = (removed) => {
      if (removed !== undefined) dropSeat(kind, form.options, removed);
      redraw();
    };
    return h(
      "form.setup",
      { onsubmit },
      h(
        "fieldset",
        h("legend", say("At the table", "À la table")),
        field(say("Your name", "Votre nom"), h("input", { value: form.name, maxlength: 100, oninput })),
        seatChooser(form.seats, kind.seats, reseated),
      ),
      h(
        "fieldset",
        h("legend", "Options"),
        optionFields({ kind, schema: schemas.options, chosen: form.options, seats, changed: redraw }),
        field(say("Computers’ pace", "Rythme des ordinateurs"), select(PACES, form.pace, set("pace"))),
        checkbox(say("List in the lobby", "Afficher dans le salon"), form.listed, set("listed")),
      ),
      startFooter(form.refusal),
    );
  });
  await dialog.closed;
});

function start(kind, { name, seats, options, pace, listed }) {
  remember("name", name);
  // A pack from a file is large, and a file field cannot be filled in again.
  const pack = typeof options.pack === "string" ? options.pack : undefined;
  remember(`setup.${kind.kind}`, { seats, pace, options: { ...options, pack } });
  return makeGame("/v1/games", {
    kind: kind.kind,
    seats: seatsFor(seats, name.trim(), kind.module.names),
    options,
    ai_delay_ms: Math.round(kind.module.paceMs * pace),
    visibility: listed ? "public" : "unlisted",
  });
}

/** A `submit` listener for a form that leads to a new game. Only a refusal lets it be sent again. */
export function submitting(make, refused) {
  return async (event) => {
    event.preventDefault();
    const form = event.target;
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await make();
    } catch (problem) {
      form.ariaBusy = null;
      refused(problem.message);
    }
  };
}

export function startFooter(refusal) {
  return h(
    "footer",
    refusal && h("p.refusal", { role: "alert" }, refusal),
    h("button.button.primary", { autofocus: true }, say("Start", "Commencer")),
  );
}
