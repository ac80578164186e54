// node load.mjs URL GAMES WARM_SECONDS MEASURED_SECONDS TARGET [API_KEY]
// Plays two-seat Solstice with one move in flight in each game, while both seats follow the stream with
// ?include=game. It prints a line as the measured time starts, and a line of JSON as it ends.
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const [url, games, warm, measured, target, apiKey] = process.argv.slice(2);
const agent = new http.Agent({ keepAlive: true });
let latencies = [];
let errors = 0;

function send(method, path, token, body) {
  const credentials = token ? { authorization: `Bearer ${token}` } : apiKey && { "x-api-key": apiKey };
  const headers = { "content-type": "application/json", ...credentials };
  return new Promise((resolve, reject) => {
    http.request(url + path, { method, headers, agent }, resolve).on("error", reject).end(JSON.stringify(body));
  });
}

async function post(path, token, body) {
  const response = await send("POST", path, token, body);
  let text = "";
  for await (const chunk of response) text += chunk;
  errors += response.statusCode >= 300;
  return text;
}

// As the peer's driver does: a random card that fits, and a draw only when none does.
function choose(moves) {
  const plays = moves.filter((move) => move.type === "play");
  const choices = plays.length ? plays : moves;
  return choices[Math.floor(Math.random() * choices.length)];
}

async function sit(game, token) {
  const stream = await send("GET", `/v1/games/${game.id}/stream?include=game&after=${game.version}`, token);
  let pending = "";
  let answered = null;
  for await (const chunk of stream.setEncoding("utf8")) {
    const frames = (pending + chunk).split("\n\n");
    pending = frames.pop();
    const latest = frames.findLast((frame) => frame.startsWith("event: game"));
    const you = latest && JSON.parse(latest.slice(latest.indexOf("{"))).you;
    if (!you?.decision || you.decision === answered) continue;
    answered = you.decision;
    const started = performance.now();
    post(`/v1/games/${game.id}/moves`, token, { move: choose(you.legal_moves), decision: you.decision }).then(() =>
      latencies.push(performance.now() - started),
    );
  }
}

async function playForEver() {
  const seats = [{ type: "human" }, { type: "human" }];
  for (;;) {
    const request = { kind: "solstice", seats, options: { target: Number(target), auto_call: true } };
    const created = JSON.parse(await post("/v1/games", null, request));
    await Promise.all(Object.values(created.seat_tokens).map((token) => sit(created.game, token)));
  }
}

for (let game = 0; game < games; game++) playForEver();
await sleep(warm * 1000);
latencies = [];
console.log("measuring");
await sleep(measured * 1000);
latencies.sort((a, b) => a - b);
const at = (share) => latencies[Math.floor(latencies.length * share)];
console.log(JSON.stringify({ moves: latencies.length, errors, p50ms: at(0.5), p99ms: at(0.99) }));
process.exit(0);
