// Mail programs take only inline styles. Every value is escaped, so nothing that was written can be markup.

import { html } from "hono/html";
import type { Block } from "../../desk/channels/channel.ts";
import { idsLinkedIn } from "../../desk/channels/links.ts";

/** The text has no colour of its own, so that it follows the mail program's dark mode. Outlook knows no `system-ui`. */
const BODY =
  "font-family: -apple-system, 'Segoe UI', Roboto, Arial, sans-serif; font-size: 15px; line-height: 1.5; " +
  "max-width: 36em; overflow-wrap: break-word";
const FOOTER = "margin-top: 24px; border-top: 1px solid #c4c5be; font-size: 13px; color: #59625e";
/** Outlook draws a link's border, and drops its padding. */
const BUTTON =
  "display: inline-block; background: #0f6b57; border: solid #0f6b57; border-width: 11px 20px; border-radius: 8px; " +
  "color: #ffffff; font-weight: bold; text-decoration: none";

export async function htmlOf(blocks: Block[], footer: Block[], languageCode: string): Promise<string> {
  return String(
    await html`<!doctype html>
<html lang="${languageCode}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"></head>
<body><div style="${BODY}">
${blocks.map((block) => (isSignedLink(block) ? button(block) : paragraph(block)))}
<div style="${FOOTER}">${footer.map(paragraph)}</div>
</div></body></html>`,
  );
}

/** The link to a recap or to the rating, and not one to a help page. */
function isSignedLink({ url = "" }: Block): boolean {
  return idsLinkedIn(url).length > 0;
}

function button({ text, url }: Block) {
  return html`<p><a href="${url}" style="${BUTTON}">${text}</a></p>\n`;
}

function paragraph({ text, url }: Block) {
  if (url) return html`<p><a href="${url}">${text}</a></p>\n`;
  return html`<p>${text.split("\n").map((line, index) => (index === 0 ? html`${line}` : html`<br>${line}`))}</p>\n`;
}
