import { z } from "@hono/zod-openapi";
import { sql } from "kysely";
import { iso } from "../../../base/time.ts";
import type { AdminRouter, ServerContext } from "../../../server/context.ts";
import { time } from "../../../server/fields.ts";
import { adminRoute, answers, answersNothing, body, staffRoute } from "../../../server/route.ts";
import type { FreshLibrary } from "../library.ts";
import { type Asked, conversationsIn, MAX_QUESTIONS, type SameWords, UnansweredList } from "./list.ts";
import { KEPT_DAYS } from "./record.ts";

const MAX_GROUPS = 50;
const MAX_EXAMPLES = 10;

/** A conversation's id, and a position in its journal. */
const questionId = z.string().regex(/^[\w-]{1,100}\.\d{1,9}$/, "not a question's id");

const groupSchema = z
  .object({
    question: z.string().describe("In the words that were used most"),
    conversations: z.int().describe("In how many it was asked"),
    last_asked_at: time,
    examples: z
      .array(
        z.object({
          text: z.string(),
          conversation_id: z.string(),
          asked_at: time,
          was_quoted: z.boolean().describe("Whether passages were found, and a person was needed all the same"),
        }),
      )
      .describe(`Up to ${MAX_EXAMPLES}, with each wording before any is repeated`),
    question_ids: z.array(z.string()).describe("To dismiss it with"),
  })
  .openapi("UnansweredGroup");

const listSchema = z
  .object({
    groups: z.array(groupSchema).describe(`The ${MAX_GROUPS} most asked`),
    more: z.int().describe("How many further groups there are"),
    grouped_by: z.enum(["meaning", "words"]),
    is_partial: z.boolean().describe(`Whether only the latest ${MAX_QUESTIONS} questions were read`),
  })
  .openapi("UnansweredQuestions");

const list = staffRoute("GET /help/questions", {
  summary: `The questions of the last ${KEPT_DAYS} days that the help pages still do not answer`,
  responses: answers(listSchema, "The questions, in groups"),
});

const dismiss = adminRoute("PUT /help/questions/dismissed", {
  summary: "Take questions off the list, or put them back",
  request: {
    body: body(z.strictObject({ question_ids: z.array(questionId).min(1).max(MAX_QUESTIONS), dismissed: z.boolean() })),
  },
  responses: answersNothing,
});

export const questionRoutes =
  (freshLibrary: FreshLibrary) =>
  (routes: AdminRouter, { desk }: ServerContext) => {
    const unanswered = new UnansweredList(desk, freshLibrary);

    routes.openapi(list, async (c) => {
      const { groups, by, isPartial } = await unanswered.read();
      const shown = groups.slice(0, MAX_GROUPS).map(groupJson);
      return c.json({ groups: shown, more: groups.length - shown.length, grouped_by: by, is_partial: isPartial }, 200);
    });

    routes.openapi(dismiss, async (c) => {
      const { question_ids: ids, dismissed } = c.req.valid("json");
      const conversations = ids.map((id) => id.slice(0, id.indexOf(".")));
      await desk.store.database.write([], (tx) =>
        tx
          .updateTable("help_questions")
          .set({ is_dismissed: dismissed ? 1 : 0 })
          .where("conversation_id", "in", conversations)
          .where(sql`conversation_id || '.' || position`, "in", ids)
          .execute(),
      );
      return c.body(null, 204);
    });
  };

function groupJson(wordings: SameWords[]): z.infer<typeof groupSchema> {
  const all = wordings.flatMap(({ asked }) => asked);
  const varied = [...wordings.flatMap(({ asked }) => asked.slice(0, 1)), ...all];
  const examples = varied.filter((it, at) => varied.findIndex((other) => isSameExample(it, other)) === at);
  return {
    question: wordings[0]?.text ?? "",
    conversations: conversationsIn(wordings),
    last_asked_at: iso(Math.max(...all.map(({ asked_at }) => asked_at))),
    examples: examples.slice(0, MAX_EXAMPLES).map(({ text, conversation_id, asked_at, reason }) => {
      return { text, conversation_id, asked_at: iso(asked_at), was_quoted: reason === "handed_off" };
    }),
    question_ids: all.map(({ conversation_id, position }) => `${conversation_id}.${position}`),
  };
}

/** One turn may leave several signs, such as a search that failed and a hand-off. */
function isSameExample(a: Asked, b: Asked): boolean {
  return a.conversation_id === b.conversation_id && a.text === b.text;
}
