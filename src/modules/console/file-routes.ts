// The console's files, as Vite built them. They are public: all that they show comes from /v1/admin.

import { readFile } from "node:fs/promises";
import { z } from "@hono/zod-openapi";
import { getMimeType } from "hono/utils/mime";
import { GuichetError } from "../../runtime/index.ts";
import type { Router } from "../../server/context.ts";
import { pagePolicy } from "../../server/page-policy.ts";
import { answersText, openRoute } from "../../server/route.ts";

const BUILT = new URL("../../../dist/web/console/", import.meta.url);

const POLICY = pagePolicy({ hasImages: true });

const page = openRoute("GET /console", {
  tags: ["Staff"],
  summary: "The console",
  responses: answersText("text/html", "Its one page"),
});

const asset = openRoute("GET /console/assets/{file}", {
  tags: ["Staff"],
  summary: "The console's script, styles and icon",
  request: { params: z.object({ file: z.string().regex(/^[\w-]+\.\w+$/, "not a file of the console") }) },
  responses: answersText("*/*", "Its name changes with its content"),
});

export function consoleRoutes(routes: Router): void {
  routes.openapi(page, () => built("index.html", "no-cache"));
  routes.openapi(asset, (c) => built(`assets/${c.req.valid("param").file}`, "public, max-age=31536000, immutable"));
  // These are relative, since a proxy may have put the server under a path.
  routes.get("/", (c) => c.redirect("console"));
  routes.get("/console/", (c) => c.redirect("../console"));
}

async function built(file: string, caching: string): Promise<Response> {
  const bytes = await readFile(new URL(file, BUILT)).catch((cause) => {
    throw new GuichetError("not_found", `the console has no ${file}: if it is not built, run npm run build`, { cause });
  });
  return new Response(bytes, {
    headers: {
      "content-type": getMimeType(file) ?? "application/octet-stream",
      "cache-control": caching,
      "content-security-policy": POLICY,
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
    },
  });
}
