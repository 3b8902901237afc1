// The page on which a mail's reader rates the conversation. Scanners open every link, so only its buttons act.

import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { html } from "hono/html";
import { RATINGS, type RatingValue } from "../../db/schema/reports.ts";
import { openTicketOf } from "../../db/tickets.ts";
import { messageLinkedBy } from "../../desk/channels/links.ts";
import type { Desk } from "../../desk/desk.ts";
import { asksForRatings } from "../../desk/ratings/settings.ts";
import { currentRating, MAX_COMMENT_CHARS, type Rating, rate } from "../../desk/ratings/store.ts";
import type { Phrases } from "../../lang/language.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { rateLimit, SMALL_BODY_BYTES } from "../../server/limits.ts";
import { openRoute } from "../../server/route.ts";
import { answersHtml, gonePage, page, tokenParams as params } from "./page.ts";

const form = z.object({
  answer: z.enum([...RATINGS, "person"]),
  // A browser counts a line break as one character, and sends two.
  comment: z
    .string()
    .overwrite((text) => text.replaceAll("\r\n", "\n"))
    .max(MAX_COMMENT_CHARS)
    .optional(),
});

const show = openRoute("GET /rate/{token}", {
  tags: ["Customers"],
  summary: "The page on which to rate the conversation that a link was sent for",
  request: { params },
  responses: answersHtml,
});

const press = openRoute("POST /rate/{token}", {
  tags: ["Customers"],
  summary: "A press on that page: a rating, with or without a comment, or a request for a person",
  maxBytes: SMALL_BODY_BYTES,
  request: { params, body: { required: true, content: { "application/x-www-form-urlencoded": { schema: form } } } },
  responses: answersHtml,
});

export function rateLinkRoutes(routes: Router, { desk, load }: ServerContext): void {
  const limitConversation = rateLimit(desk, "ratings by link", 30, 60);
  const linkOf = (token: string) => (asksForRatings(desk) ? messageLinkedBy(desk, "rate", token) : undefined);

  routes.openapi(show, async (c) => {
    const link = await linkOf(c.req.valid("param").token);
    return link ? ratingPage(c, desk, link.conversation_id, link.id) : gonePage(c, desk);
  });

  routes.openapi(press, async (c) => {
    const link = await linkOf(c.req.valid("param").token);
    if (!link) return gonePage(c, desk);
    const { conversation_id: id } = link;
    const { answer, comment } = c.req.valid("form");
    await limitConversation(id);
    if (answer === "person") await load.turn(id, () => callPerson(desk, id, link.id));
    else await rate(desk, id, { value: answer, comment });
    return ratingPage(c, desk, id, link.id);
  });
}

function personKey(message: string): string {
  return `person ${message}`;
}

/** Each mail's link calls staff once, however often it is pressed. */
async function callPerson({ shop, config }: Desk, id: string, message: string): Promise<void> {
  const conversation = shop.conversation(id);
  const { language, locale } = await conversation.transcript();
  const reason = shop.languages.get(config.staff_language ?? locale).phrases.widget.person;
  const { personAsked } = shop.languages.get(language).phrases.desk.link;
  await conversation.notify(personAsked, { key: personKey(message), handOff: reason });
}

async function ratingPage(c: Context, desk: Desk, id: string, message: string) {
  const db = desk.store.database.sql;
  const language = desk.shop.languages.get((await desk.shop.conversation(id).transcript()).language);
  const events = await desk.store.read(id);
  const rating = await currentRating(db, id, events);
  const ticket = await openTicketOf(db, id);
  const hasCalled = events.some((event) => event.type === "said" && event.notice === personKey(message));
  const offersPerson = rating?.value === "bad" && !ticket && !hasCalled;

  const { widget: words, desk: phrases } = language.phrases;
  const choice = (value: RatingValue) =>
    html`<button name="answer" value="${value}" aria-pressed="${String(rating?.value === value)}">${words.rating[value]}</button>`;
  const content = html`<form method="post" class="rating">${RATINGS.map(choice)}</form>
${rating && html`<p>${words.rating.answers[offersPerson ? "bad" : "good"]}</p>`}
${offersPerson && html`<form method="post"><button name="answer" value="person">${words.person}</button></form>`}
${ticket && html`<p class="declaration receipt">${phrases.link.withStaff}</p>`}
${rating && commentForm(rating, words)}`;
  return page(c, desk, { language, content, title: words.rating.question });
}

function commentForm({ value, comment }: Rating, { rating: words, send }: Phrases["widget"]) {
  return html`<form method="post">
<label class="field">${words.comment}<textarea name="comment" rows="3" maxlength="${MAX_COMMENT_CHARS}">${comment}</textarea></label>
${comment !== null && html`<p class="muted">${words.commentKept}</p>`}
<button name="answer" value="${value}" class="secondary">${send}</button>
</form>`;
}
