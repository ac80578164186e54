// Opening an exported game, chosen or dropped on the page.

import { makeGame } from "../client/admission.js";
import { button, icon } from "../kit/controls.js";
import { guarded } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";

const importFile = guarded(async (file) => {
  if (file) await makeGame("/v1/games/import", file);
});

export function importButton() {
  const onchange = ({ target }) => {
    importFile(target.files[0]);
    target.value = "";
  };
  const label = say("Import a game", "Importer une partie");
  const choose = ({ currentTarget }) => currentTarget.nextElementSibling.click();
  return [
    button([icon("upload"), h("span", label)], choose, { class: { quiet: true }, "aria-label": label }),
    h("input", { type: "file", hidden: true, onchange }),
  ];
}

export function acceptDroppedFiles() {
  const { dataset } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    dataset.drop = say("Drop an exported game to open it", "Déposez une partie exportée pour l’ouvrir");
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) delete dataset.drop;
  });
  addEventListener("drop", (event) => {
    delete dataset.drop;
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    importFile(event.dataTransfer.files[0]);
  });
}
