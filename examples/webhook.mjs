// A webhook bot for any game, with no dependencies. It checks each call's signature and moves at random.
//
//   export TREERING_SECRET="whsec_$(openssl rand -base64 32)"
//   PORT=9000 node examples/webhook.mjs &
//   treering arena solstice --seat http://127.0.0.1:9000 --seat random --games 20
import { createHmac, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const { TREERING_SECRET, HOST = "127.0.0.1", PORT = "9000" } = process.env;
if (!TREERING_SECRET) throw new Error("Set TREERING_SECRET to the bot's secret, whsec_...");
const key = Buffer.from(TREERING_SECRET.replace(/^whsec_/, ""), "base64");

function choose({ game }) {
  const moves = game.you.legal_moves;
  return moves[Math.floor(Math.random() * moves.length)];
}

function isSigned(headers, body) {
  const { "webhook-id": id, "webhook-timestamp": time, "webhook-signature": signatures = "" } = headers;
  const isRecent = Math.abs(Date.now() / 1000 - Number(time)) <= 300; // An old call may be a replay.
  const digest = createHmac("sha256", key).update(`${id}.${time}.`).update(body).digest("base64");
  const expected = Buffer.from(`v1,${digest}`);
  const given = signatures.split(" ").map((signature) => Buffer.from(signature));
  return isRecent && given.some((one) => one.length === expected.length && timingSafeEqual(one, expected));
}

const server = createServer(async (request, response) => {
  if (!(request.headers["content-length"] <= 32e6)) return response.writeHead(413).end();
  const body = await buffer(request).catch(() => null); // The signature is over these very bytes.
  if (!body || !isSigned(request.headers, body)) return response.writeHead(401).end();

  const { type, data } = JSON.parse(body);
  if (type !== "turn.requested" && type !== "reaction.offered") return response.writeHead(204).end();
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ move: choose(data) }));
});
server.listen(PORT, HOST, () => console.log(`Listening on http://${HOST}:${server.address().port}`));
