// What the storefront's mailbox page calls. Anyone may read any mailbox, so these exist only in the demo.

import { iso } from "../../../base/time.ts";
import type { Mailer } from "../../../desk/mail.ts";
import { GuichetError } from "../../../runtime/index.ts";
import type { RouteGroup } from "../../../server/context.ts";
import { download } from "../../../server/download.ts";
import { maxBody } from "../../../server/limits.ts";
import { ownPagesOnly } from "../../../server/origins.ts";
import type { Kept, Mailbox } from "./mailbox.ts";
import { writeMail } from "./write.ts";

const MAX_FORM_BYTES = 11 * 1024 * 1024;
/** As in a mail program: inline styles, and nothing that runs or loads. */
const MAIL_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'";

export function mailboxRoutes(mailbox: Mailbox, mailer: Mailer): RouteGroup {
  return (routes, { desk, demo }) => {
    if (!demo) return;
    routes.use("/demo/mails/*", ownPagesOnly);

    routes.get("/demo/mails", (c) =>
      c.json({ shop: desk.mailer?.address, gets_answers: desk.mailer === mailer, mails: mailbox.mails.map(jsonOf) }),
    );

    routes.post("/demo/mails", maxBody(MAX_FORM_BYTES), async (c) => {
      await writeMail(desk, mailbox, await c.req.parseBody().catch(() => ({})));
      return c.body(null, 202);
    });

    routes.get("/demo/mails/:id/html", (c) => {
      const html = mailbox.find(c.req.param("id"))?.html;
      if (html === undefined) throw new GuichetError("not_found", "there is no such mail in HTML");
      return c.html(html, 200, { "content-security-policy": MAIL_POLICY });
    });

    routes.get("/demo/mails/:id/files/:position", (c) => {
      const file = mailbox.find(c.req.param("id"))?.files[Number(c.req.param("position"))];
      if (!file) throw new GuichetError("not_found", "that mail has no such file");
      return download({ name: file.name, content: Buffer.from(file.content), mediaType: "application/octet-stream" });
    });
  };
}

function jsonOf({ id, thread, owner, isFromShop, subject, text, html, files, at }: Kept) {
  return {
    id,
    thread,
    owner,
    subject,
    text,
    is_from_shop: isFromShop,
    has_html: html !== undefined,
    files: files.map(({ name }) => name),
    at: iso(at),
  };
}
