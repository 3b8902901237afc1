// A blank page with the widget, so that an owner can try it before touching their site.

import type { AdminRouter } from "../../server/context.ts";
import { answersText, staffRoute } from "../../server/route.ts";

const PAGE = `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Guichet</title>
<script src="../../widget.js" data-open defer></script>`;

const POLICY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; img-src blob: https: http:; frame-ancestors 'none'";

const preview = staffRoute("GET /widget-preview", {
  summary: "The widget on a blank page, as a guest gets it",
  responses: answersText("text/html", "The page"),
});

export function previewRoutes(routes: AdminRouter): void {
  routes.openapi(preview, (c) => c.html(PAGE, 200, { "content-security-policy": POLICY }));
}
