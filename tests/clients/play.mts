// Two accounts play a game through openapi-fetch, with the types that openapi-typescript generates.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.mjs";

type Schemas = components["schemas"];
type Client = ReturnType<typeof createClient<paths>>;

declare const process: { argv: string[] };
const baseUrl = process.argv[2];

async function ok<T>(call: Promise<{ data?: T; error?: unknown }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

async function account(name: string): Promise<Client> {
  const guest = createClient<paths>({ baseUrl });
  const body = { name, password: "correct horse battery" };
  await ok(guest.POST("/accounts", { body }));
  const tokens = await ok(guest.POST("/tokens", { body }));
  return createClient<paths>({
    baseUrl,
    headers: { Authorization: `Bearer ${tokens.access_token}` },
  });
}

const [ada, bo] = [await account("ada-ts"), await account("bo-ts")];
const map = await ok(ada.GET("/maps/{map_id}", { params: { path: { map_id: "classic" } } }));
const borders = Object.fromEntries(map.territories.map((land) => [land.id, land.borders]));
// No body here names a field that has a default, unless it wants another value.
const created = await ok(ada.POST("/games", { body: { seats: 2, options: { same_ip: true } } }));
const params = { path: { game_id: created.id } };

/** The next move of a turn, or nothing if it is time to end it. */
function move(client: Client, { you, territories: board }: Schemas["GameView"]) {
  if (!you) throw new Error("The player has no seat.");
  if (you.actions.includes("begin")) return client.POST("/games/{game_id}/begin", { params });
  if (you.actions.includes("deploy")) {
    const [strongest] = you.deploy_targets
      .filter((own) => borders[own].some((other) => board[other].owner !== you.seat))
      .sort((a, b) => board[b].armies - board[a].armies);
    const body = { placements: { [strongest]: you.to_deploy } };
    return client.POST("/games/{game_id}/deploy", { params, body });
  }
  for (const [from, targets] of Object.entries(you.attacks)) {
    const to = targets.find((target) => board[from].armies > board[target].armies + 1);
    if (!to) continue;
    const body = { from, to, massive: true, move_all: true };
    return client.POST("/games/{game_id}/attack", { params, body });
  }
}

let view = (await ok(bo.POST("/games/{game_id}/join", { params }))).game;
let winners: number[] = [];
while (view.status === "active") {
  for (const client of [ada, bo]) {
    view = await ok(client.GET("/games/{game_id}", { params }));
    while (view.status === "active") {
      const next = move(client, view);
      const played = await ok(next ?? client.POST("/games/{game_id}/end-turn", { params }));
      view = played.game;
      for (const event of played.events) {
        if (event.type === "game_over") winners = event.winners;
        // @ts-expect-error Only the tag opens the fields of one type of event.
        else event.winners;
      }
      if (!next) break;
    }
  }
}

const frame: Schemas["Frame"] = { type: "game", game: view.id, version: view.version };
const { error } = await ada.POST("/games/{game_id}/begin", { params });
const over: Schemas["ErrorCode"] = "game_over";
if (!error || !("code" in error) || error.code !== over) throw new Error("The game went on.");
if (winners.length !== 1) throw new Error("The game ended with no winner.");
console.log(`Seat ${winners[0]} won at version ${frame.version}.`);
