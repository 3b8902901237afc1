import { z } from "@hono/zod-openapi";
import type { Desk } from "../../desk/desk.ts";
import type { Sender } from "../../desk/module.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, Router, Routes, ServerContext } from "../../server/context.ts";
import { download } from "../../server/download.ts";
import { idParams, pathId } from "../../server/fields.ts";
import { clientAddress, rateLimit } from "../../server/limits.ts";
import { customerRoute, json, problems, staffRoute } from "../../server/route.ts";
import { fileFrom } from "./content.ts";
import { takeDailyRoom } from "./daily-room.ts";
import { addFile, findFile } from "./files.ts";
import { withUpload } from "./intake.ts";
import { MAX_FILE_BYTES, MB, UPLOADS_PER_ADDRESS } from "./limits.ts";

const binary = { schema: { type: "string", format: "binary" } } as const;

const uploadSchema = z
  .object({ id: z.string(), media_type: z.string(), name: z.string(), size: z.int() })
  .openapi("Upload");

const uploading = {
  summary: `Upload a JPEG, PNG, WebP, GIF or PDF of up to ${MAX_FILE_BYTES / MB} MB, for a message to name`,
  description: "The type is judged by content. An image is encoded again, without its metadata.",
  request: {
    params: idParams,
    query: z.object({ name: z.string().default("").describe("The file's name") }),
    body: { content: { "application/octet-stream": binary } },
  },
  responses: { 201: json(uploadSchema, "The file, as it is kept"), ...problems },
};

const downloading = {
  summary: "Download a file of the conversation",
  request: { params: idParams.extend({ attachment: pathId }) },
  responses: {
    200: { description: "The file", content: { "image/jpeg": binary, "image/png": binary, "application/pdf": binary } },
    ...problems,
  },
};

function customerRoutes(routes: Router, { desk, proxies }: ServerContext): void {
  const limitAddress = rateLimit(desk, "uploads", UPLOADS_PER_ADDRESS.requests, UPLOADS_PER_ADDRESS.seconds);

  routes.openapi(customerRoute("POST /{id}/attachments", uploading), async (c) => {
    const { id } = c.req.valid("param");
    const address = clientAddress(c, proxies);
    await limitAddress(address);
    const stored = await withUpload(c.req.raw, address, async (bytes) => {
      const file = await fileFrom(bytes, c.req.valid("query").name);
      await takeDailyRoom(desk, id, address, file.content.length);
      return addFile(desk, id, "customer", file);
    });
    return c.json(stored, 201);
  });
  routes.openapi(customerRoute("GET /{id}/attachments/{attachment}", downloading), (c) =>
    fileAnswer(desk, c.req.valid("param"), "customer"),
  );
}

function staffRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(staffRoute("POST /conversations/{id}/attachments", uploading), async (c) => {
    const stored = await withUpload(c.req.raw, `staff ${c.var.staff.name}`, async (bytes) =>
      addFile(desk, c.req.valid("param").id, "staff", await fileFrom(bytes, c.req.valid("query").name)),
    );
    return c.json(stored, 201);
  });
  routes.openapi(staffRoute("GET /conversations/{id}/attachments/{attachment}", downloading), (c) =>
    fileAnswer(desk, c.req.valid("param"), "staff"),
  );
}

async function fileAnswer({ store }: Desk, { id, attachment }: { id: string; attachment: string }, reader: Sender) {
  const file = await findFile(store.database.sql, id, attachment, reader);
  if (!file) throw new GuichetError("not_found", "this conversation has no such file");
  return download({ ...file, mediaType: file.media_type });
}

export const routes: Routes = { conversation: [customerRoutes], admin: [staffRoutes] };
