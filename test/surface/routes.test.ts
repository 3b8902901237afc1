import { OpenAPIHono, z } from "@hono/zod-openapi";
import { expect, test } from "vitest";
import { compareShapes } from "../../scripts/surface/compare.mjs";
import { writeShapes } from "../../scripts/surface/lines.mjs";
import { routeShapes } from "../../scripts/surface/routes.mjs";

const ORDER = { id: z.string(), status: z.enum(["open", "paid"]), lines: z.array(z.object({ cents: z.int() })) };
const BODY = { note: z.string().optional(), speed: z.enum(["slow", "fast"]) };

/** Two routes, with these changes. A field that is given as undefined is removed. */
function shapesWith({ order, body, query, status = 200, type = "application/json", name = "Order", paths } = {}) {
  const object = (fields) => z.object(Object.fromEntries(Object.entries(fields).filter(([, schema]) => schema)));
  const schema = object({ ...ORDER, ...order })
    .openapi(name)
    .extend({ paid: z.boolean() });
  const app = new OpenAPIHono();
  for (const path of paths ?? ["/orders", "/orders.csv"]) {
    const content = { "application/json": { schema: object({ ...BODY, ...body }) } };
    app.openAPIRegistry.registerPath({
      method: "post",
      path,
      request: { query: object({ after: z.string().optional(), ...query }), body: { required: true, content } },
      responses: { [status]: { description: "The order", content: { [type]: { schema } } } },
    });
  }
  return routeShapes(app.getOpenAPI31Document({ openapi: "3.1.0" }));
}

const snapshot = writeShapes(shapesWith());

test("the order of routes and the names of components do not count", () => {
  const shapes = shapesWith({ name: "Purchase", paths: ["/orders.csv", "/orders"] });
  expect(writeShapes(shapes)).toBe(snapshot);
  expect(compareShapes(snapshot, shapes)).toEqual({ broken: [], added: [] });
});

test.each([
  ["a response gains a field", { order: { total: z.string() } }, ".total: string"],
  ["a response's enum gains a value", { order: { status: z.enum(["open", "paid", "lost"]) } }, `.status: "lost"`],
  ["a request gains an optional field", { body: { gift: z.boolean().optional() } }, ".gift?: boolean"],
  ["a route is added", { paths: ["/orders", "/orders.csv", "/returns"] }, "POST /returns"],
])("it is an addition when %s", (_, changes, line) => {
  expect(compareShapes(snapshot, shapesWith(changes))).toEqual({ broken: [], added: [expect.stringContaining(line)] });
});

test.each([
  ["a route is removed", { paths: ["/orders"] }, "POST /orders.csv"],
  ["a status changes", { status: 201 }, "200(application/json)"],
  ["a content type changes", { type: "text/csv" }, "200(application/json)"],
  ["a response's field is removed", { order: { id: undefined } }, ".id"],
  ["a response's field is retyped", { order: { lines: z.array(z.object({ cents: z.string() })) } }, ".lines[].cents"],
  ["a response's field may be null", { order: { id: z.string().nullable() } }, ".id"],
  ["a response's field may be missing", { order: { id: z.string().optional() } }, ".id"],
  ["a request gains a required field", { body: { key: z.string() } }, ".key"],
  ["a request's field becomes required", { body: { note: z.string() } }, ".note"],
  ["a request's enum loses a value", { body: { speed: z.enum(["slow"]) } }, ".speed"],
  ["a query gains a required parameter", { query: { shop: z.string() } }, "query.shop"],
])("it is a break when %s", (_, changes, line) => {
  expect(compareShapes(snapshot, shapesWith(changes)).broken).toContainEqual(expect.stringContaining(line));
});
