import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";
import { smtpMailer } from "../../src/modules/mail/smtp.ts";

export const SENDER = "Shop <help@shop.example>";

/** A real SMTP server on loopback. Each status put in `refusals` turns one recipient down. */
export async function testMail() {
  const [inbox, refusals] = [[], []];
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    onRcptTo(_address, _session, done) {
      const responseCode = refusals.shift();
      done(responseCode && Object.assign(new Error("refused"), { responseCode }));
    },
    async onData(stream, { envelope, hostNameAppearsAs: greeting }, done) {
      const [head, ...body] = (await text(stream)).split("\r\n\r\n");
      const to = envelope.rcptTo.map(({ address }) => address);
      inbox.push({ to, greeting, head, text: unquoted(body.join("\n\n")) });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const url = `smtp://127.0.0.1:${server.server.address().port}`;
  return { url, inbox, refusals, mailer: smtpMailer(url, SENDER), lastCode: () => /\d{6}/.exec(inbox.at(-1).text)[0] };
}

function unquoted(body) {
  return decodeURIComponent(
    body
      .replaceAll("=\r\n", "")
      .replaceAll("%", "%25")
      .replace(/=([\dA-F]{2})/g, "%$1"),
  );
}
