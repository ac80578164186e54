// Answering a challenge, on the first screen or at its table.

import { post } from "../client/api.js";
import { me } from "../client/identity.js";
import { enter, saveSeat } from "../client/saved.js";
import { button } from "../kit/controls.js";
import { guarded } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

const accept = guarded(async ({ id }) => {
  const { token } = me();
  const { seat } = await post(`/v1/games/${id}/join`, {}, { token });
  saveSeat(id, seat, token);
  enter(id);
});

const decline = guarded(async ({ id }, declined) => {
  await post(`/v1/games/${id}/leave`, {}, { token: me().token });
  await declined();
});

export function answerButtons(game, declined) {
  return h(
    "div.answers",
    button(say("Decline", "Refuser"), () => decline(game, declined)),
    button(say("Accept", "Accepter"), () => accept(game), { class: { primary: true } }),
  );
}
