// Choosing a content pack, built in or from a file, and showing the faults that the server found in it.

import { get } from "../client/api.js";
import { button, field, icon, select } from "../kit/controls.js";
import { guarded } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { saveFile } from "../kit/files.js";
import { count, say, wordsOf } from "../kit/words.js";

const IN_PACK = /^\/options\/pack(\/|$)/;
/** The server ends a fault with the English name of its card, which the page gives at the start instead. */
const CARD_NAMED = / \(in (['"]).*\1\)$/;
/** The fault of a repeated id ends with a pointer to the first card that has it. */
const FIRST_HOLDER = /(?<= is already the id of )\/(\S+)$/;

export function packField(kind, value, set) {
  const isBuiltIn = typeof value === "string";
  const choices = [...kind.packs.map((id) => [id, id]), [null, say("From a file…", "Depuis un fichier…")]];
  const onchange = ({ target }) => readFile(target, set);
  const template = (id) =>
    button([icon("download"), say(`Download ${id} to start from`, `Télécharger ${id} comme modèle`)], () =>
      download(kind.kind, id),
    );
  return [
    field(
      say("Content pack", "Contenu"),
      select(choices, isBuiltIn ? value : null, (id) => set(id ?? {})),
    ),
    !isBuiltIn && [
      field(
        say("Pack file", "Fichier de contenu"),
        h("input", { type: "file", accept: ".json", required: true, onchange }),
      ),
      kind.packs.map(template),
    ],
  ];
}

async function readFile(input, set) {
  const [file] = input.files;
  if (!file) return;
  // Until the file is read, the form cannot be sent.
  input.setCustomValidity(say("Reading…", "Lecture…"));
  try {
    const text = await file.text();
    // A browser reports no change when the file that a field holds is chosen again, so it is given a copy.
    const copy = new DataTransfer();
    copy.items.add(new File([text], file.name));
    input.files = copy.files;
    set(asPack(JSON.parse(text)));
    input.setCustomValidity("");
  } catch (error) {
    // The faults on screen are those of the file before.
    set({});
    input.setCustomValidity(`${say("This is not a pack:", "Ce n’est pas un contenu :")} ${error.message}`);
    input.reportValidity();
  }
}

function asPack(json) {
  if (json?.constructor === Object) return json;
  throw new Error(say("it must be a JSON object", "il faut un objet JSON"));
}

const download = guarded(async (kind, id) => {
  const pack = await get(`/v1/kinds/${kind}/packs/${id}`);
  saveFile(`${id}.json`, new Blob([JSON.stringify(pack, null, 2), "\n"], { type: "application/json" }));
});

/** Every fault of a refusal, if any is in the pack. Otherwise null. */
export function packFaults({ errors = [] }, pack) {
  if (typeof pack !== "object" || !errors.some(({ pointer }) => IN_PACK.test(pointer))) return null;
  const item = ({ pointer, detail }) => {
    const place = IN_PACK.test(pointer) ? placeIn(pack, pointer.replace(IN_PACK, "")) : pointer;
    return h(
      "li",
      { title: pointer },
      place && [h("b", place), say(": ", " : ")],
      detail.replace(CARD_NAMED, "").replace(FIRST_HOLDER, (_, first) => placeIn(pack, first)),
    );
  };
  const faults = count(errors.length, "fault", "erreur");
  return [
    h(
      "p",
      say(
        `The pack has ${faults}. Correct the file, then choose it again.`,
        `Le contenu a ${faults}. Corrigez le fichier, puis choisissez-le à nouveau.`,
      ),
    ),
    h("ul", { tabindex: 0 }, errors.map(item)),
  ];
}

/** A JSON Pointer in words. An item of a list goes by its name, or else its id, or else its position from 1. */
function placeIn(pack, pointer) {
  let part = pack;
  const steps = pointer.split("/").map((escaped) => {
    const key = escaped.replaceAll("~1", "/").replaceAll("~0", "~");
    const isItem = Array.isArray(part);
    part = part?.[key];
    if (!isItem) return key;
    const name = [wordsOf(part?.name ?? {}), part?.id].find((each) => each && typeof each === "string");
    return name ? say(`“${name}”`, `« ${name} »`) : `${say("no.", "n°")} ${Number(key) + 1}`;
  });
  return steps.join(" › ");
}
