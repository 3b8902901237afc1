import { expect, test } from "vitest";
import { smtpMailer } from "../../src/modules/mail/smtp.ts";
import { SENDER, testMail } from "../support/smtp.ts";

test.each([
  [SENDER, "", "shop.example"],
  ['"Us @ home" <help@Mail.Shop.example>', "", "mail.shop.example"],
  ["aide@café.example", "", "xn--caf-dma.example"],
  [SENDER, "?name=desk.shop.example", "desk.shop.example"],
  [SENDER, "/?name=[192.0.2.7]", "[192.0.2.7]"],
])("mail from %s through smtp://host%s greets the server as %s", async (from, query, greeting) => {
  const { url, inbox } = await testMail();
  await smtpMailer(url + query, from).send({ to: "alice@example.com", subject: "Hello", text: "Hello" });
  expect(inbox).toMatchObject([{ greeting }]);
});

test.each(["", "my shop", "shop.example%0D%0AQUIT now"])("the name %j is refused", async (name) => {
  const { url } = await testMail();
  expect(() => smtpMailer(`${url}?name=${name}`, SENDER)).toThrow("not a domain");
});
