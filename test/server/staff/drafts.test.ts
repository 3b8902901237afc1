import { defineAction, defineFinding, defineRead } from "guichet";
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { filesOf, pdf, picture } from "../../support/files.ts";
import { linkIn, mailDesk, press } from "../../support/mail.ts";
import { testDesk } from "../../support/server.ts";
import { staffMember } from "../../support/staff.ts";

const refund = call("process_refund", { order_id: "0100", amount: 10 });

async function drafting(drafts = { channels: ["chat"] }, options = {}) {
  const server = await testDesk({ config: { drafts }, ...options });
  const sam = await staffMember(server, "Sam");
  const chat = await server.talk("C001");
  const path = `/conversations/${chat.id}`;
  const draft = async () => (await sam("GET", `${path}/draft`)).json.draft;
  return {
    ...server,
    sam,
    chat,
    path,
    draft,
    /** Gives the draft that the message leads to. */
    async ask(text, ...steps) {
      await chat.send(text, ...steps);
      await expect.poll(async () => (await draft())?.is_ready, { timeout: 20_000 }).toBe(true);
      return draft();
    },
    sendRecap: ({ id }) => sam("POST", `${path}/draft/recap`, { draft_id: id }),
    outcomes: async () => (await sam("GET", "/draft-outcomes")).json,
    refunded: async () => (await server.books()).order("0100").refunded,
  };
}

test("the customer reads nothing that the model wrote until staff send it, and each draft's fate is counted", async () => {
  const t = await drafting();
  const drafted = "Your order 0105 has not left our warehouse yet.";
  const first = await t.ask("Where is 0105?", call("lookup_order", { order_id: "0105" }), say(drafted));
  expect(first.text).toBe(drafted);
  const before = await t.chat.transcript();
  expect(before.state).toBe("with_human");
  expect(JSON.stringify([before, await t.store.read(t.chat.id)])).not.toContain("warehouse");

  const reply = (text) => t.sam("POST", `${t.path}/messages`, { text });
  await reply(` ${drafted}\n`);
  expect(await t.draft()).toBeNull();
  await t.ask("Is it safe?", say("It is packed with care in our warehouse."));
  await reply("It is packed with great care in our warehouse, Alice.");
  await t.ask("And the tea?", say("That is overtaken by the next message."));
  await t.ask("I mean the coffee", say("It is roasted each week."));
  await reply("Let me ask.");
  await t.ask("Thanks", say("You are welcome."));
  await t.sam("POST", `${t.path}/hand-back`);

  const counts = { drafts: 4, unchanged: 1, edited: 1, replaced: 1, unused: 1 };
  expect(await t.outcomes()).toMatchObject({ all: counts, channels: [{ name: "chat", ...counts }] });
  expect((await t.admin("GET", "/spend")).json.models[0].calls).toBe(6);
  expect(t.errors).toEqual([]);
});

test("a drafted action waits for staff to send its recap, once, and then for the customer's own yes", async () => {
  const t = await drafting();
  const draft = await t.ask("Refund 10 euros of 0100", refund);
  expect(draft.recap).toContain("10.00");
  await t.chat.send("yes", refund);
  expect([(await t.sendRecap(draft)).status, await t.refunded()]).toEqual([409, "0.00"]);

  await expect.poll(async () => (await t.draft()).is_ready, { timeout: 20_000 }).toBe(true);
  const current = await t.draft();
  const sends = await Promise.all([t.sendRecap(current), t.sendRecap(current)]);
  expect(sends.map(({ status }) => status).sort()).toEqual([204, 409]);
  expect([(await t.chat.transcript()).state, await t.refunded()]).toEqual(["awaiting_confirmation", "0.00"]);
  await t.chat.send("yes");
  expect([await t.refunded(), (await t.outcomes()).all]).toMatchObject(["10.00", { drafts: 1, unchanged: 1 }]);
});

test("a reply of only a file, sent in place of a drafted proposal, does not count as that draft", async () => {
  const t = await drafting();
  await t.ask("Refund 10 euros of 0100", refund);
  const file = await filesOf(t, { id: t.chat.id }).upload(pdf());
  await t.admin("POST", `${t.path}/messages`, { text: "", attachments: [file.id] });
  expect((await t.outcomes()).all).toMatchObject({ drafts: 1, replaced: 1 });
});

test("a recap that no longer holds is not sent, and staff get the refusal as the draft", async () => {
  const t = await drafting();
  const draft = await t.ask("Refund 10 euros of 0100", refund);
  await t.desk.shop.refund({ customer: "C001", order: "0100", staff: "Kim" });
  expect((await t.sendRecap(draft)).json.code).toBe("draft_changed");
  expect(await t.draft()).toMatchObject({ recap: null, text: expect.any(String) });
  expect((await t.chat.transcript()).proposal).toBeNull();
});

test("a proposal can be sent though it rests on the customer's photo, or on what the assistant looked up", async () => {
  const member = defineFinding("member");
  const spec = { description: "For members.", input: z.object({}) };
  const check = defineRead({ ...spec, name: "check", run: (_, { found, user }) => void found(member, user, true) });
  const gift = defineAction({
    ...spec,
    name: "gift",
    requires: [{ finding: member, about: ({ user }) => user }],
    prepare: () => ({ terms: {}, recap: "A gift." }),
    commit: () => ({ receipt: "Given." }),
  });
  const config = { drafts: { channels: ["chat"] }, problems: { damaged: { photo: true, within_days: null } } };
  const t = await drafting(undefined, { config, modules: [{ name: "club", tools: [check, gift] }] });
  const proposed = async (draft) => [(await t.sendRecap(draft)).status, (await t.chat.transcript()).proposal?.tool];
  expect(await proposed(await t.ask("A gift, please", call("check"), call("gift")))).toEqual([204, "gift"]);

  const photo = await filesOf(t, t.chat).upload(await picture().png().toBuffer());
  const items = [{ sku: "CAFE-1KG", quantity: 1 }];
  t.model.play(call("report_problem", { order_id: "0100", problem: "damaged", remedy: "refund", items }));
  await t.chat.post("/messages", { text: "It came torn", attachments: [photo.id] });
  await expect.poll(async () => (await t.draft())?.is_ready, { timeout: 20_000 }).toBe(true);
  expect(await proposed(await t.draft())).toEqual([204, "report_problem"]);
});

test("a draft that fails the reply check is not offered, and one that calls staff opens no second ticket", async () => {
  const t = await drafting();
  const lie = say("I have refunded 99.00 euros.");
  expect(await t.ask("Refund me", lie, lie)).toMatchObject({ text: null, recap: null });
  const calling = await t.ask("It is urgent", call("transfer_to_human", { reason: "Upset" }));
  expect(calling.hand_off_reason).toBe("Upset");
  expect((await t.books()).tickets).toMatchObject([{ reason: expect.not.stringContaining("Upset") }]);
});

test("only the named intents are drafted, with no model too, and a button is no way round", async () => {
  const t = await drafting({ intents: ["refund"] }, { model: undefined });
  expect((await t.chat.send("Where is my order 0105?")).state).toBe("open");
  expect((await t.ask("Please refund order 0100")).recap).toContain("0100");
  const other = await t.talk("C001");
  const pressed = await other.post("/messages", { text: "Refund 0100", choice: { kind: "refund", order: "0100" } });
  expect(pressed.json).toMatchObject({ state: "with_human", proposal: null });
  expect(await t.refunded()).toBe("0.00");
});

test("a mail's drafted recap leaves by mail, with its link, while the chat is answered as ever", async () => {
  const t = await mailDesk({ config: { drafts: { channels: ["mail"] } } });
  expect((await (await t.talk("C001")).send("Hello", say("Hello."))).reply).toBe("Hello.");
  const received = await t.write({ text: "Please refund me" }, refund);
  expect(received.map((mail) => linkIn(mail, "confirm"))).toEqual([undefined]);

  const path = `/conversations/${(await t.conversations()).find(({ channel }) => channel).id}/draft`;
  await t.admin("POST", `${path}/recap`, { draft_id: (await t.admin("GET", path)).json.draft.id });
  await t.settle();
  await press(linkIn(t.inbox.at(-1), "confirm"));
  expect((await t.books()).order("0100").refunded).toBe("10.00");
});

test("a draft is exported and erased with its customer", async () => {
  const t = await drafting();
  await t.ask("Hello", say("Hello from a draft."));
  expect((await t.admin("GET", "/customers/C001/export")).text).toContain("Hello from a draft.");
  await t.admin("DELETE", "/customers/C001");
  expect(await t.store.database.sql.selectFrom("reply_drafts").selectAll().execute()).toEqual([]);
});
