// The dialog that starts a game. It opens with the choices made last time.

import { makeGame } from "../client/admission.js";
import { get } from "../client/api.js";
import { me } from "../client/identity.js";
import { recall, remember } from "../client/saved.js";
import { checkbox, field, select } from "../kit/controls.js";
import { guarded, openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { dropSeat, optionFields } from "./options.js";
import { packFaults } from "./pack.js";
import { RATED_TERMS, ratedObstacle, usualClock } from "./rated.js";
import { challengedBy, challengeTo, seatChooser, seatsFor } from "./seating.js";
import { removeSeatFrom, termFields, usualTerms } from "./terms.js";

/** Multiples of the pause that suits the game. */
const PACES = [
  [2, say("Leisurely", "Tranquille")],
  [1, say("Steady", "Normal")],
  [0.4, say("Brisk", "Vif")],
  [0, say("Instant", "Instantané")],
];

/** `opponents` are the players who can be challenged, and `challenged` is the id of one to start with. */
export const openSetup = guarded(async (kind, opponents, challenged) => {
  const { schemas } = await get(`/v1/kinds/${kind.kind}`);
  const size = Math.min(Math.max(kind.module.seats, kind.seats.min), kind.seats.max);
  const last = recall(`setup.${kind.kind}`, {});
  const form = {
    seats: ["human", ...Array(size - 1).fill("medium")],
    options: {},
    pace: 1,
    ...last,
    terms: { ...usualTerms(kind), ...last.terms },
    name: recall("name", ""),
    rated: false,
  };
  if (challenged) {
    const rest = Array(Math.max(0, kind.seats.min - 2)).fill("medium");
    Object.assign(form, {
      seats: ["human", challengeTo(challenged), ...rest],
      options: {},
      terms: usualTerms(kind),
    });
  }
  const mayBeRated = !kind.cooperative && Boolean(me() || challenged);
  const dialog = openDialog(kind.title, ({ redraw }) => {
    const set = (name) => (value) => {
      form[name] = value;
      redraw();
    };
    const refused = (problem) => set("refusal")(packFaults(problem, form.options.pack) ?? problem.message);
    const changed = () => set("refusal")(null);
    const oninput = ({ target }) => set("name")(target.value);
    const removed = (seat) => {
      dropSeat(kind, form.options, seat);
      removeSeatFrom(form.terms, seat);
    };
    const rate = (rated) => {
      if (rated && !form.terms.time_bank) form.terms.move_seconds ??= usualClock(form.seats);
      form.rated = rated;
      changed();
    };
    const seats = form.seats.length;
    return h(
      "form.setup",
      { onsubmit: submitting(() => start(kind, form), refused) },
      h(
        "fieldset",
        h("legend", say("At the table", "À la table")),
        field(say("Your name", "Votre nom"), h("input", { value: form.name, maxlength: 100, oninput })),
        seatChooser(form.seats, kind.seats, changed, { opponents, removed }),
        termFields(form.terms, seats, changed, form.rated),
      ),
      h(
        "fieldset",
        h("legend", "Options"),
        mayBeRated && checkbox(say("Rated game", "Partie classée"), form.rated, rate),
        form.rated
          ? h("p", RATED_TERMS)
          : optionFields({ kind, schema: schemas.options, chosen: form.options, seats, changed }),
        field(say("Computers’ pace", "Rythme des ordinateurs"), select(PACES, form.pace, set("pace"))),
      ),
      startFooter(form.refusal),
    );
  });
  await dialog.closed;
});

function start(kind, { name, seats, options, pace, terms, rated }) {
  const obstacle = rated && ratedObstacle(seats, terms);
  if (obstacle) throw new Error(obstacle);
  remember("name", name);
  // A pack from a file is large, and a file field cannot be filled in again.
  const pack = typeof options.pack === "string" ? options.pack : undefined;
  // No game is listed in the lobby out of habit, and nobody is challenged.
  const visibility = terms.visibility === "public" ? undefined : terms.visibility;
  remember(`setup.${kind.kind}`, {
    seats: seats.map((choice) => (challengedBy(choice) ? "open" : choice)),
    pace,
    options: { ...options, pack },
    terms: { ...terms, visibility },
  });
  return makeGame("/v1/games", {
    kind: kind.kind,
    seats: seatsFor(seats, name.trim(), kind.module.names),
    options,
    ai_delay_ms: Math.round(kind.module.paceMs * pace),
    ...terms,
    ...(rated && { rated, options: {}, on_timeout: "resign" }),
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
      refused(problem);
    }
  };
}

export function startFooter(refusal) {
  return h(
    "footer",
    refusal && h("div.refusal", { role: "alert" }, refusal),
    h("button.button.primary", { autofocus: true }, say("Start", "Commencer")),
  );
}
