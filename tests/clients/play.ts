// What a third party would write with the types from openapi-typescript. It must compile with `--strict`.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

const client = createClient<paths>({ baseUrl: process.argv[2] });

function ok<T>(answer: { data?: T; error?: unknown }): T {
  assert(answer.data !== undefined, JSON.stringify(answer.error));
  return answer.data;
}

async function readEvents(game_id: string): Promise<Schemas["Event"][]> {
  const events: Schemas["Event"][] = [];
  for (let after = 0, more = true; more; ) {
    const params = { path: { game_id }, query: { after, reveal: true } };
    const page: Schemas["EventPage"] = ok(await client.GET("/v1/games/{game_id}/events", { params }));
    events.push(...page.events);
    ({ next: after, more } = page);
  }
  return events;
}

async function play(body: Schemas["NewGame"]): Promise<Schemas["Event"][]> {
  const created = ok(await client.POST("/v1/games", { body }));
  const path = { game_id: created.game.id };
  const headers = { Authorization: `Bearer ${created.seat_tokens["0"]}` };

  let game = ok(await client.GET("/v1/games/{game_id}", { params: { path }, headers }));
  while (game.status === "running") {
    const move = game.you?.decision ? game.you.legal_moves[0] : undefined;
    if (move) {
      const request = { params: { path }, headers, body: { move, decision: game.you?.decision } };
      const { data, error } = await client.POST("/v1/games/{game_id}/moves", request);
      assert(data || error.status === 409, JSON.stringify(error));
    }
    const params = { path, query: { after: game.version, wait: 30 } };
    game = ok(await client.GET("/v1/games/{game_id}", { params, headers }));
  }
  const events = await readEvents(game.id);
  assert.equal(events.length, game.version);

  const saved = ok(await client.GET("/v1/games/{game_id}/export", { params: { path }, parseAs: "text" }));
  const imported = await client.POST("/v1/games/import", {
    body: saved,
    bodySerializer: (text) => text,
    headers: { "Content-Type": "application/x-ndjson" },
  });
  assert.deepEqual(ok(imported).game.result, game.result);
  assert.equal(imported.response.headers.get("Location"), `/v1/games/${ok(imported).game.id}`);
  return events;
}

const forest = await play({ kind: "photosynthesis", seats: [{ type: "human" }, { type: "ai", level: "easy" }] });
const cards = await play({
  kind: "solstice",
  seats: [{ type: "human" }, { type: "ai" }],
  options: { stacking: true, target: 1 },
});

// `type` narrows an event, though one of an unknown type may come too.
const cells: number[][] = forest.flatMap((event) => (event.type === "tree_placed" ? [event.data.cell] : []));
const reasons: string[] = [...forest, ...cards].flatMap((event) =>
  event.type === "game_finished" ? [event.data.result.reason] : [],
);
console.log(JSON.stringify({ trees: cells.length, endings: reasons.length }));

// These are never sent. They show that the types refuse a mistake, and know the headers.
// @ts-expect-error: Photosynthesis has no such option.
export const wrong: Schemas["NewGame"] = { kind: "photosynthesis", seats: [], options: { stacking: true } };
export const tag: paths["/v1/games/{game_id}"]["get"]["responses"][200]["headers"]["ETag"] = '"1"';
export const pause: components["responses"]["Problem429"]["headers"]["Retry-After"] = 1;
