// What the host asks of the server.

import { post } from "../client/api.js";
import { savedGame } from "../client/saved.js";
import { button, icon, iconButton } from "../kit/controls.js";
import { guarded } from "../kit/dialog.js";
import { say } from "../kit/words.js";

export const asHost = guarded(async (feed, route, body) => {
  await post(`${feed.path}/${route}`, body, { token: savedGame(feed.game.id).host });
  await feed.refresh();
});

export function pauseButton(feed) {
  const { id, status, rated, paused } = feed.game;
  if (status !== "running" || rated || !savedGame(id).host) return null;
  // One key for both keeps the keyboard's place.
  const key = "pause";
  if (!paused) return iconButton("pause", "Pause", () => asHost(feed, "pause"), { key });
  const resume = [icon("play"), say("Resume", "Continuer")];
  return button(resume, () => asHost(feed, "resume"), { key, class: { primary: true } });
}
