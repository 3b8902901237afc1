import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { ALICE, BOB, ticketsOf, upload } from "../../support/rehearsal.ts";
import { testDesk } from "../../support/server.ts";

async function reader() {
  const server = await testDesk({ model: undefined });
  return async (file, query = {}) => {
    const { status, json } = await upload(server, file, query);
    if (status !== 201) return json;
    const leftOut = Object.fromEntries(json.left_out.map(({ reason, count }) => [reason, count]));
    return { ...json, leftOut, items: await ticketsOf(server, json) };
  };
}

test("a CSV is read as helpdesks and spreadsheets write it", async () => {
  const read = await reader();
  const byMessage = await read(
    [
      "Ticket id,Subject,Customer email,Sent by agent,Body HTML,Created at",
      `7,Broken,${ALICE},true,<p>Sorry!</p>,2026-03-02 11:00`,
      `7,Broken,${ALICE},false,Any news?,2026-03-03 10:00`,
      `7,Broken,${ALICE},false,"<p>It is broken, &amp; late</p><p>Alice</p>",2026-03-02 10:00`,
      `8,,${BOB},false,,2026-03-04 10:00`,
    ].join("\r\n"),
  );
  expect(byMessage.leftOut).toEqual({ own: 1, follow_up: 1, empty: 1 });
  expect(byMessage.items).toMatchObject([
    { reference: "7", subject: "Broken", customer_id: "C001", message: "It is broken, & late\nAlice" },
  ]);

  const french = `Export du mois\n\nN° de ticket;Expéditeur;Objet;Message;Date de création
1;Bob <${BOB}>;Café;"Reçu cassé ; 9,50 €\nMerci";03/04/2026 09:00\n2;Zoé;;Ancien;25/03/2026\n3;Zoé;;Récent;04/04/2026`;
  for (const encoding of ["windows-1252", "utf-16"]) {
    const { items, leftOut } = await read(iconv.encode(french, encoding), { limit: 2 });
    expect(leftOut).toEqual({ over_limit: 1 });
    expect(items).toMatchObject([
      { message: "Récent", customer_id: null },
      { message: "Reçu cassé ; 9,50 €\nMerci", customer_id: "C002", written_at: "2026-04-03T09:00:00.000Z" },
    ]);
  }

  expect((await read("date,message\n03/04/2026,Hel\0lo")).items[0].written_at).toBeUndefined();
  const plain = ["Hello, where is my order 0103?", "I paid 9,50 twice, I think"];
  for (const header of [[], ["Message"]])
    expect((await read([...header, ...plain].join("\n"))).items.map((it) => it.message)).toEqual(plain);
  expect((await read(`message\n${"long ".repeat(3000)}`)).items[0].message).toHaveLength(7500);
});

test("a link of ours that a ticket quotes loses its token", async () => {
  const read = await reader();
  const link = "https://help.shop.example/confirm/";
  const { items } = await read(`message\nYou sent ${link}lk${"0a".repeat(24)}`);
  expect(items).toMatchObject([{ message: `You sent ${link}…` }]);
});

test("a doubt about the column is a question, and a file that cannot be read says why", async () => {
  const read = await reader();
  const twoTexts = `Id,Description,Comment\n1,Where is my parcel?,Called back`;
  expect((await read(twoTexts)).choose_from[0]).toEqual({
    column: 2,
    title: "Description",
    sample: "Where is my parcel?",
  });
  expect((await read(twoTexts, { column: 3 })).items).toMatchObject([{ message: "Called back" }]);
  expect((await read(`${ALICE};Where is it?\n${BOB};Thanks`, { column: 2 })).tickets).toBe(2);

  expect(await read('id,message\n1,Hello\n2,"Oops\n3,Bye')).toMatchObject({
    code: "open_quote",
    detail: expect.stringContaining("row 3"),
  });
  expect(await read("id,message\n1,Hello, you")).toMatchObject({
    code: "extra_cells",
    detail: expect.stringContaining("row 2"),
  });
  expect((await read("PK\x03\x04\0\0")).code).toBe("not_text");
  for (const empty of ["", "id,message\n"]) expect((await read(empty)).code).toBe("no_tickets");
});

test("an mbox gives the first mail of each customer's thread, without what it quotes", async () => {
  const read = await reader();
  let day = 0;
  const mail = (from, text, headers = {}) => {
    const usual = { From: from, To: "help@shop.example", Subject: "Hi", Date: `${++day} Mar 2026 10:00 +0000` };
    const head = Object.entries({ ...usual, "Message-ID": `<m${day}@example.com>`, ...headers });
    return `${head.map((pair) => pair.join(": ")).join("\n")}\n\n${text}\n`;
  };
  const quoting = "Cancel it.\n\nOn Mon, 2 Mar 2026 at 09:00, Shop <help@shop.example> wrote:\n> Thanks for your order";
  const mails = [
    mail(ALICE, "It is broken.\n>From the start.\nFrom me to you\nOrder: 0100"),
    mail("help@shop.example", "Sorry!", { To: ALICE, References: "<m1@example.com>" }),
    mail(ALICE, "Thanks", { References: "<m1@example.com> <m2@example.com>" }),
    mail(BOB, quoting, { References: "<news@shop.example>" }),
    mail("zoe@example.com", "D=E9j=E0 pay=E9", {
      References: "<news@shop.example>",
      "Content-Type": "text/plain; charset=iso-8859-1",
      "Content-Transfer-Encoding": "quoted-printable",
    }),
    mail("sam@shop.example", "A word", { To: BOB, "X-Gmail-Labels": "=?UTF-8?Q?Messages_envoy=C3=A9s,Ouvert?=" }),
    mail(BOB, "I am away", { "Auto-Submitted": "auto-replied" }),
    mail("spam@example.com", "Buy", { "X-Gmail-Labels": "Spam,Unread" }),
    mail(BOB, "Deleted", { "X-Mozilla-Status": "0009" }),
  ];
  const takeout = mails.toReversed().map((it) => `From 1790@xxx Mon Mar 02 10:00:00 +0000 2026\n${it}\n`);
  const thunderbird = mails.map((it) => `From - Mon Mar  2 10:00:00 2026\n${it}\n`.replaceAll("\n", "\r\n"));

  for (const file of [takeout, thunderbird]) {
    const { items, leftOut } = await read(file.join(""));
    expect(leftOut).toEqual({ own: 2, follow_up: 1, automatic: 1, discarded: 2 });
    expect(items.map(({ customer_id, message }) => [customer_id, message])).toEqual([
      [null, "Déjà payé"],
      ["C002", "Cancel it."],
      ["C001", "It is broken.\nFrom the start.\nFrom me to you\nOrder: 0100"],
    ]);
  }
});
