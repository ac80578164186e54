// The server's time. Deadlines are on its clock, and a device's own can be minutes out.

/** What is known of how far the server's clock is ahead of the device's, in milliseconds. */
let least = Number.NEGATIVE_INFINITY;
let most = Number.POSITIVE_INFINITY;

/** An answer's `Date` is a whole second, read between `sentAt` and now. Each answer narrows the bounds. */
export function noteServerTime({ headers }, sentAt) {
  const date = Date.parse(headers.get("Date"));
  // An answer that a proxy may keep bears the date on which it was first made.
  if (Number.isNaN(date) || !headers.get("Cache-Control")?.includes("private")) return;
  const [low, high] = [date - Date.now(), date + 1000 - sentAt];
  const deviceWasReset = low > most || high < least;
  [least, most] = deviceWasReset ? [low, high] : [Math.max(least, low), Math.min(most, high)];
}

/** As `Date.now()` on the server. The device's clock is believed until an answer contradicts it. */
export function serverNow() {
  return Date.now() + (least <= 0 && most >= 0 ? 0 : (least + most) / 2);
}
