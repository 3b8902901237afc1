import { SUBJECTS, TARGETS } from "./plan.mjs";

const ratio = (theirs, ours) => Math.floor((100 * theirs) / ours) / 100;
const tokensOf = ({ input, output }) => input + output;

/** For each column, the median of the fastest subject with that trait, over that of `ours`. */
function against(trait, cpu, ours = "guichet") {
  const ratios = Object.entries(cpu).flatMap(([column, figures]) => {
    const medians = Object.entries(figures).flatMap(([name, { median }]) => (SUBJECTS[name][trait] ? median : []));
    return figures[ours] && medians.length > 0 ? [[column, ratio(Math.min(...medians), figures[ours].median)]] : [];
  });
  return Object.fromEntries(ratios);
}

function savings(prefix, plain, ours) {
  return {
    [`${prefix}calls`]: ratio(plain.calls, ours.calls),
    [`${prefix}tokens`]: ratio(tokensOf(plain), tokensOf(ours)),
  };
}

export function summarise(cpu, conversations, mix) {
  const { guichet, plain } = conversations?.all ?? {};
  const counted = guichet && {
    ...savings("", plain, guichet),
    ...savings("mix_", mix.all.plain, mix.all.guichet),
    ...savings("mix_plain_answers_", mix.all.plain, mix.all.plain_answers),
  };
  const [few, many] = [cpu.in_process?.guichet, cpu.in_process_1000_tools?.guichet];
  return {
    ratios: { ...against("peer", cpu), ...counted },
    targets: TARGETS,
    ratios_through_sdk_provider: against("peer", cpu, "guichet+sdk-provider"),
    ratios_on_our_transport: against("lent", cpu),
    growth_to_1000_tools: few && many && ratio(many.median, few.median),
    cacheable_share: guichet && ratio(guichet.cacheable, guichet.input),
    cpu_microseconds_per_step: cpu,
    conversations,
    mix,
  };
}

export function printReport(report) {
  const { ratios, ratios_on_our_transport: lent, cpu_microseconds_per_step: cpu, conversations, mix } = report;
  const columns = Object.keys(cpu);
  const names = Object.keys(SUBJECTS).filter((name) => columns.some((column) => cpu[column][name]));
  const cell = (it) => (it ? `${Math.round(it.median)} (${Math.round(it.low)}–${Math.round(it.high)})` : "");
  printTable(
    ["CPU µs a step: median (quartiles)", ...columns],
    names.map((name) => [name, ...columns.map((column) => cell(cpu[column][name]))]),
  );
  printTable(
    ["Conversation", "Calls, plain", "Guichet", "Tokens, plain", "Guichet"],
    Object.entries(conversations ?? {}).map(([name, { plain, guichet }]) => {
      return [name, plain.calls, guichet.calls, tokensOf(plain), tokensOf(guichet)];
    }),
  );
  printTable(
    ["Of 100 tickets", "Calls, plain", "Guichet", "+ plain answers", "Tokens, plain", "Guichet", "+ plain answers"],
    Object.entries(mix ?? {}).map(([kind, { plain, guichet, plain_answers: answering }]) => {
      const sides = [plain, guichet, answering];
      return [kind, ...[...sides.map(({ calls }) => calls), ...sides.map(tokensOf)].map(Math.round)];
    }),
  );
  printTable(
    ["Ratio", "Measured", "Target", "", "Through an SDK provider", "With our transport lent to the peer"],
    Object.entries(ratios).map(([key, value]) => {
      return [
        key,
        value,
        TARGETS[key],
        value < TARGETS[key] ? "missed" : "",
        report.ratios_through_sdk_provider[key],
        lent[key],
      ];
    }),
  );
  const { growth_to_1000_tools: growth, cacheable_share: share } = report;
  if (growth) console.log(`With 1,000 tools, a step of Guichet's costs ${growth} times what it does with 3.`);
  if (share)
    console.log(`${Math.round(100 * share)}% of Guichet's input repeats the call before, and could be cached.`);
}

function printTable(head, rows) {
  if (rows.length === 0) return;
  const cells = [head, ...rows].map((row) => row.map((value) => String(value ?? "")));
  const widths = head.map((_, index) => Math.max(...cells.map((row) => row[index].length)));
  const pad = (text, index) => (index === 0 ? text.padEnd(widths[0]) : text.padStart(widths[index]));
  console.log(`${cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n")}\n`);
}
