// A game's options as a form, from their JSON Schema and the labels in the game's module.

import { checkbox, field, select } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { packField } from "./pack.js";

/** By option, its part of the schema. */
export function optionSchemas(schema) {
  return (schema.$defs?.[schema.$ref?.split("/").pop()] ?? schema).properties ?? {};
}

/** `chosen` holds only what was changed, so the server fills in the rest. */
export function optionFields({ kind, schema, chosen, seats, changed }) {
  return Object.entries(optionSchemas(schema)).map(([name, property]) => {
    const set = (value) => {
      chosen[name] = value;
      changed();
    };
    const value = chosen[name] ?? kind.options[name];
    const own = kind.module.options[name] ?? {};
    if (own.control) return own.control({ value, set, seats });
    if (name === "pack" && kind.packs.length) return packField(kind, value, set);
    return plainField(property, { label: property.description ?? name, ...own }, value, set);
  });
}

/** Take a removed seat out of the options that have a value for each seat. */
export function dropSeat(kind, chosen, seat) {
  for (const [name, { bySeat }] of Object.entries(kind.module.options)) {
    if (bySeat) chosen[name] = chosen[name]?.toSpliced(seat, 1);
  }
}

function plainField(property, { label, values = {} }, value, set) {
  if (property.type === "boolean") return checkbox(label, value, set);
  if (property.enum) {
    const choices = property.enum.map((each) => [each, values[each] ?? String(each)]);
    return field(label, select(choices, value, set));
  }
  if (property.type !== "integer") return null;
  // The text is kept as typed, so that the field can be empty on the way to another number.
  const oninput = ({ target }) => set(target.value === "" ? "" : Number(target.value));
  const { minimum: min, maximum: max } = property;
  return field(label, h("input", { type: "number", required: true, min, max, value, oninput }));
}
