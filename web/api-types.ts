// The server's own description of its routes, as types. `npm run typecheck` generates it from /openapi.json.
import type { components, paths } from "../generated/api.d.ts";

export type Schemas = components["schemas"];

type Method = "get" | "post" | "put" | "delete";

/** Each route by a name such as `"GET /v1/widget"`. */
type Routes = {
  [Route in { [Path in keyof paths]: Operations<Path> }[keyof paths] as Route["name"]]: Route["operation"];
};

type Operations<Path extends keyof paths> = {
  [Verb in Method]: paths[Path][Verb] extends object
    ? { name: `${Uppercase<Verb>} ${Path}`; operation: paths[Path][Verb] }
    : never;
}[Method];

export type Route = keyof Routes;

type Responses<Name extends Route> = Routes[Name]["responses"];
type Success<Name extends Route> = Responses<Name>[keyof Responses<Name> & (200 | 201)];
type Content<Message, Type extends string> = Message extends { content: Record<Type, infer Data> } ? Data : never;

/** The JSON with which a route answers when it succeeds. */
export type Answer<Name extends Route> = Content<Success<Name>, "application/json">;

/** The events of a route that answers with a stream. */
export type StreamEvent<Name extends Route> = Content<Success<Name>, "text/event-stream">;

/** The JSON that a route takes. */
export type Body<Name extends Route> = Content<Routes[Name]["requestBody"], "application/json">;
