import { type Command, Option } from "commander";
import { JSON_FLAG } from "./flags.ts";

export function declareRecords(program: Command): void {
  program
    .command("import")
    .description("load customers, products and orders from files, all or nothing")
    .argument("<files...>")
    .option("--dry-run", "show what would change, and change nothing")
    .addOption(new Option("--kind <kind>", "what the tables hold").choices(["products", "customers", "orders"]))
    .option("--map <field=header>", "name an odd column; repeat it for each", (pair, pairs?: string[]) => [
      ...(pairs ?? []),
      pair,
    ])
    .addOption(new Option("--decimal <mark>", "how to read 1,234").choices(["point", "comma"]))
    .addOption(new Option("--date-order <order>", "how to read 03/04/2026").choices(["dmy", "mdy"]))
    .option("--currency <code>", "the currency of files that name none; it also corrects one that was assumed")
    .option("--site <url>", "the shop's address, for links to products (default: the first of origins in guichet.yaml)")
    .option("--encoding <name>", "the encoding of text files, if it is guessed wrong")
    .option("--stock-is-current", "the stock counts already allow for what was sold in chat")
    .option("--assume-paid", "orders in a table that says nothing of payment were paid in full")
    .option(...JSON_FLAG)
    .action(async (files, options) => (await import("../commands/import.ts")).run(files, options));

  const connect = program.command("connect").description("connect the system that holds the shop's records");
  connect
    .command("shopify")
    .description("check the app, subscribe to webhooks, sync the shop and print the theme's snippet")
    .option("--shop <domain>", "the shop's myshopify.com domain")
    .option("--client-id <id>", "the app's client id")
    .option("--secret-stdin", "read the app's client secret from standard input")
    .option("--url <url>", "where Shopify and browsers will reach Guichet")
    .option("--resync", "read every record again, and not only what has changed")
    .action(async (options) => (await import("../commands/connect-shopify.ts")).run(options));
  const alone = ["site", "key", "secretStdin", "url", "resync"];
  connect
    .command("woocommerce")
    .description("check the site and its key, set up webhooks and sync the shop")
    .option("--site <url>", "the shop's address")
    .option("--key <key>", "the consumer key")
    .option("--secret-stdin", "read the consumer secret from standard input")
    .option("--url <url>", "where the shop will reach Guichet (default: GUICHET_URL)")
    .option("--resync", "read every record again, and not only what has changed")
    .addOption(new Option("--plugin <file>", "only write the WordPress plugin, as a zip").conflicts(alone))
    .addOption(new Option("--disconnect", "forget the key and remove the webhooks").conflicts([...alone, "plugin"]))
    .action(async (options) => (await import("../commands/connect-woocommerce.ts")).run(options));

  program
    .command("sync")
    .description("read what has changed on the shop's platform, as a server does every five minutes")
    .option("--all", "read every record again")
    .action(async (options) => (await import("../commands/sync.ts")).run(options));

  program
    .command("export")
    .description("print the shop file")
    .option(...JSON_FLAG)
    .action(async () => (await import("../commands/export.ts")).run());

  program
    .command("backup")
    .description("copy the whole database to a new file, while servers run")
    .argument("<file>")
    .option(...JSON_FLAG)
    .action(async (file, options) => (await import("../commands/backup.ts")).runBackup(file, options));

  program
    .command("restore")
    .description("fill a new database, SQLite or PostgreSQL, from a backup")
    .argument("<file>")
    .option(...JSON_FLAG)
    .action(async (file, options) => (await import("../commands/backup.ts")).runRestore(file, options));
}
