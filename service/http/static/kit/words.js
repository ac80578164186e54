// English or French, following the browser.

export const language =
  navigator.languages
    .map((tag) => tag.slice(0, 2).toLowerCase())
    .find((code) => ["en", "fr"].includes(code)) ?? "en";

/** Choose between two phrasings. Writing both side by side means that neither can be missing. */
export function say(en, fr) {
  return language === "fr" ? fr : en;
}

/** A number with its noun: `count(2, "card", "carte")`. Give `"city|cities"` for odd plurals. */
export function count(number, en, fr) {
  const [one, many = `${one}s`] = say(en, fr).split("|");
  return `${number} ${new Intl.PluralRules(language).select(number) === "one" ? one : many}`;
}

/** A loss or a lead, in the `unit` of a hint or an analysis. */
export function amount(value, unit, digits = 1) {
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const number = new Intl.NumberFormat(language, format).format(value);
  return unit === "points" ? `${number}\u00a0pts` : say(`${number}%`, `${number}\u00a0%`);
}

const DATE = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** One of the API's times, as a date and a time of day where the browser is. */
export function dateOf(time) {
  return DATE.format(new Date(time));
}

/** A list as in a sentence: "a, b and c", or with the type "disjunction", "a, b or c". */
export function join(items, type = "conjunction") {
  return new Intl.ListFormat(language, { type }).format(items);
}

/** Words from a pack or a view, which come as `{ en, fr }`. Without `fr`, `en` serves both. */
export function wordsOf({ en, fr }) {
  return say(en, fr ?? en);
}
