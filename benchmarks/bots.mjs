// node bots.mjs URL GAMES AT_ONCE
// Two webhook bots that answer at once play GAMES games of Photosynthesis, AT_ONCE at a time. Their moves follow
// from the game's version alone, so every server plays the same games. It prints a line as it starts the games,
// after one to warm the server up, and a line of JSON once both bots have been told of the end of each.
import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";

const [url, games, atOnce] = process.argv.slice(2);
const playing = new Map();
let moves = 0;
let errors = 0;

async function answer(request, response) {
  const { type, data } = await json(request);
  const game = playing.get(data.game?.seats[0].name);
  if (type === "turn.requested") {
    const legal = data.game.you.legal_moves;
    const body = JSON.stringify({ move: legal[(data.game.version * 7919 + game.number * 104729) % legal.length] });
    moves++;
    errors += Boolean(data.error);
    return response.writeHead(200, { "content-length": Buffer.byteLength(body) }).end(body);
  }
  response.writeHead(204).end();
  if (type === "game.finished" && ++game.told === 2) game.end();
}

async function post(path, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function register(name) {
  const server = http.createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const bot = await post("/v1/bots", { name, kinds: ["photosynthesis"], url: `http://127.0.0.1:${server.address().port}` });
  return { type: "bot", bot: bot.id, invite: bot.invite, move_seconds: 60 };
}

const [first, second] = [await register("First"), await register("Second")];
let started = 0;

async function playUntil(count) {
  while (started < count) {
    const number = started++;
    const name = `Game ${number}`;
    const ended = new Promise((end) => playing.set(name, { number, told: 0, end }));
    await post("/v1/games", { kind: "photosynthesis", seats: [{ ...first, name }, second] });
    await ended;
  }
}

await playUntil(1);
moves = 0;
console.log("measuring");
await Promise.all(Array.from({ length: atOnce }, () => playUntil(1 + Number(games))));
console.log(JSON.stringify({ moves, errors }));
process.exit(0);
