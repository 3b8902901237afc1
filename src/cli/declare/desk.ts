import type { Command } from "commander";
import { JSON_FLAG, LOCALE_FLAG } from "./flags.ts";

export function declareDesk(program: Command): void {
  program
    .command("init")
    .description(
      "set up a shop in this folder: its policy, secrets, database and first staff account. Run again, it changes only what you give it",
    )
    .option("--name <name>", "the shop's name")
    .option("--currency <code>", "the currency of the shop's prices (default: settled at the first import)")
    .option("--site <url>", "the site that will show the widget")
    .option("--url <url>", "where browsers will reach Guichet")
    .option("--port <number>", "the port to listen on (default: that of an http:// --url, or 8080)")
    .option("--email <address>", "the first admin's e-mail address")
    .option("--admin-name <name>", "that admin's name, as customers will see it")
    .option("--password-stdin", "read that admin's password from standard input (default: make one up)")
    .option("--model <provider:name>", "the model (default: none, so guided mode)")
    .option("--smtp <url>", "the mail server, as smtp://user:password@host:587 (default: none, so no mail)")
    .option("--mail-from <sender>", "the sender of the shop's mail, as Shop <help@shop.example>")
    .option("--imap <url>", "the mailbox to answer, as imaps://user:password@host (default: none)")
    .option("--pull", "download the meaning model (default: ask, in a terminal)")
    .option("--no-pull", "do not download it, and do not ask")
    .action(async (options) => (await import("../commands/init.ts")).run(options));

  program
    .command("pull")
    .description(
      "download the meaning model (128 MB), with which guided mode and the searches understand more than words",
    )
    .option(...JSON_FLAG)
    .action(async (options) => (await import("../commands/pull.ts")).run(options));

  program
    .command("doctor")
    .description(
      "check the settings, the database, the model, the mail server and the mailbox, and say how to mend each",
    )
    .option("--retry-jobs", "first give the jobs that were given up, such as e-mails, a fresh start")
    .option(...JSON_FLAG)
    .action(async (options) => (await import("../commands/doctor.ts")).run(options));

  program
    .command("serve")
    .description("serve the API, the widget and the console; with no database, a demo shop")
    .option("--no-open", "do not open the demo shop in a browser")
    .option("--pull", "download the meaning model meanwhile, if it is missing")
    .action(async (options) => (await import("../commands/serve.ts")).run(options));

  program
    .command("chat")
    .description("talk to the assistant in this terminal")
    .option("--customer <id>", "who is signed in (default: a guest)")
    .option(...LOCALE_FLAG)
    .action(async (options) => (await import("../commands/chat.ts")).run(options));
}
