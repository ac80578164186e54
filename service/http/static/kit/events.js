// Reading a scene's events.

/** The events that no undo has cancelled. */
export function standing(events) {
  const cancelled = new Set(events.flatMap(({ type, data }) => (type === "move_undone" ? data.events : [])));
  return events.filter(({ seq }) => !cancelled.has(seq));
}

/** The events from the last one that passes `test` onwards, or none. */
export function fromLast(events, test) {
  const start = events.findLastIndex(test);
  return start < 0 ? [] : events.slice(start);
}

export function ofType(events, ...types) {
  return events.filter(({ type }) => types.includes(type));
}

/** What one number of their data adds up to. */
export function sumOf(events, field) {
  return events.reduce((sum, { data }) => sum + data[field], 0);
}
