import { GuichetError, type Runtime } from "guichet-runtime";
import { chatHandler } from "guichet-runtime/ui";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Member } from "./agent.ts";
import type { Database } from "./database.ts";

const DEMO_USERS = new Map<string, Member>([
  ["ann", { tenant: "acme", role: "owner" }],
  ["vic", { tenant: "acme", role: "viewer" }],
  ["max", { tenant: "acme", role: "manager" }],
  ["zoe", { tenant: "zenith", role: "manager" }],
]);

/** NOT A SIGN-IN: it believes any name in a header. Put your own sessions here before anyone else can connect. */
function identify(request: Request) {
  const user = request.headers.get("x-demo-user") ?? "";
  const context = DEMO_USERS.get(user);
  return context ? { user, context } : null;
}

export function routes(runtime: Runtime<Database, Member>) {
  const chat = chatHandler(runtime, { identify });

  // The runtime does not know who is staff, or for which tenant.
  function managerOf(request: Request) {
    const caller = identify(request);
    if (caller?.context.role !== "manager") throw new HTTPException(403, { message: "Only a manager may do this." });
    return { manager: caller.user, tenant: caller.context.tenant };
  }

  return new Hono()
    .all("/api/chat/*", (c) => chat(c.req.raw))
    .get("/api/approvals", async (c) => {
      const { tenant } = managerOf(c.req.raw);
      return Response.json((await runtime.approvals()).filter(({ context }) => context.tenant === tenant));
    })
    .post("/api/approvals/:id/:verdict{(?:approve|reject)}", async (c) => {
      const { id, verdict } = c.req.param();
      const { manager, tenant } = managerOf(c.req.raw);
      if ((await runtime.approval(id))?.context.tenant !== tenant) return c.notFound();
      if (verdict === "approve") return Response.json(await runtime.approve(id, manager));
      return Response.json(await runtime.reject(id, manager, { reason: c.req.query("reason") }));
    })
    .onError((error, c) => {
      if (error instanceof HTTPException) return error.getResponse();
      if (error instanceof GuichetError) return c.json({ code: error.code, detail: error.message }, 400);
      console.error(error);
      return c.json({ code: "internal" }, 500);
    });
}
