// Each game's module is in the folder of its kind. docs/web-page.md has the contract.

import plain from "./plain/game.js";

/** A game's module. Whatever it leaves out, or all of it if there is none, comes from the plain one. */
export async function moduleOf(kind) {
  const folder = `/static/games/${encodeURIComponent(kind)}`;
  try {
    const { default: own } = await import(`${folder}/game.js`);
    return { ...plain, ...own, folder };
  } catch (error) {
    reportError(error); // One game's broken board must not keep the others off the first screen.
    return { ...plain, folder: "/static/games/plain" };
  }
}

/** Load a module's stylesheet, and wait for it so that its board never shows unstyled. */
export function loadStyle({ folder }) {
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: `${folder}/style.css`,
  });
  document.head.append(link);
  return new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve }));
}
