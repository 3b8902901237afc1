import { Argument, type Command, Option } from "commander";
import { JSON_FLAG } from "./flags.ts";

export function declareStaff(program: Command): void {
  program
    .command("refund")
    .description("verify a customer, then refund one of their orders")
    .argument("<customer>")
    .argument("<order>")
    .option("--amount <amount>", "the most to refund (default: all that is refundable)")
    .option("--key <key>", "the same key again returns the first result")
    .option("--trace", "also show each step")
    .addOption(new Option("--locale <language>", "the language of the summary").choices(["en", "fr"]))
    .option(...JSON_FLAG)
    .action(async (customer, order, options) => (await import("../commands/refund.ts")).run(customer, order, options));

  program
    .command("approvals")
    .description("list what waits for staff, or decide on it")
    .addArgument(new Argument("[decision]").choices(["approve", "reject"]))
    .argument("[id]")
    .option("--as <name>", "who decides (default: your login name)")
    .option("--reason <text>", "why it is rejected, which the customer reads word for word")
    .option(...JSON_FLAG)
    .action(async (decision, id, options) => (await import("../commands/approvals.ts")).run(decision, id, options));

  program
    .command("trace")
    .description("show every step of a conversation or a refund; with no id, list the latest")
    .argument("[id]", 'its id, or "last"')
    .option(...JSON_FLAG)
    .action(async (id, options) => (await import("../commands/trace.ts")).run(id, options));

  declareAccounts(program.command("staff").description("list, add and remove the console's accounts"));
}

function declareAccounts(staff: Command): void {
  const load = () => import("../commands/staff.ts");
  const passwordFlag = ["--password-stdin", "read the password from standard input (default: a random one)"] as const;

  staff
    .command("list", { isDefault: true })
    .description("list the accounts")
    .option(...JSON_FLAG)
    .action(async (options) => (await load()).list(options));

  staff
    .command("add")
    .description("add an account")
    .argument("<email>")
    .option("--name <name>", "what customers see (default: the address, up to its @)")
    .addOption(
      new Option("--role <role>", "the role (default: admin for the first account, then agent)").choices([
        "admin",
        "agent",
      ]),
    )
    .option(...passwordFlag)
    .option(...JSON_FLAG)
    .action(async (email, options) => (await load()).add(email, options));

  staff
    .command("reset")
    .description("give an account a new password, clear its second factor, and end its sessions")
    .argument("<email>")
    .option(...passwordFlag)
    .option(...JSON_FLAG)
    .action(async (email, options) => (await load()).reset(email, options));

  staff
    .command("remove")
    .description("remove an account")
    .argument("<email>")
    .option(...JSON_FLAG)
    .action(async (email, options) => (await load()).remove(email, options));
}
