import { expect, test } from "vitest";
import { testDesk } from "../../support/server.ts";
import { MINUTE } from "../../support/shop.ts";
import { testMail } from "../../support/smtp.ts";

test("e-mails that were given up are listed with their error, and sent again, one or all, or dropped", async () => {
  const { mailer, inbox, refusals } = await testMail();
  const { talk, admin, clock, desk } = await testDesk({ mailer });
  const failed = async () => (await admin("GET", "/failed-jobs")).json.items;
  refusals.push(550, 550, 550, 550);
  for (const text of ["One", "Two", "Three", "Four"])
    await admin("POST", `/conversations/${(await talk("C001")).id}/messages`, { text });
  clock.advance(3 * MINUTE);
  await desk.outbox.drain();
  const jobs = await failed();
  expect(jobs).toMatchObject(Array(4).fill({ kind: "send", error: expect.stringContaining("550") }));
  expect(jobs.map(({ about }) => about)).toContainEqual({
    to: "alice@example.com",
    subject: expect.any(String),
    text: expect.stringContaining("Three"),
    conversation_id: expect.any(String),
  });
  expect((await admin("GET", "/overview")).json.failed_jobs).toBe(4);
  await admin("DELETE", `/failed-jobs/${encodeURIComponent(jobs[3].id)}`);

  const retryFirst = () => admin("POST", `/failed-jobs/${encodeURIComponent(jobs[0].id)}/retry`);
  await retryFirst();
  await desk.outbox.drain();
  expect([inbox.length, (await failed()).length, (await retryFirst()).status]).toEqual([1, 2, 404]);
  expect((await admin("POST", "/failed-jobs/retry")).json).toEqual({ retried: 2 });
  await desk.outbox.drain();
  expect([inbox.length, await failed()]).toEqual([3, []]);
});
