const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (titles, rows) =>
  [row(...titles), `|${"---|".repeat(titles.length)}`, ...rows.map((it) => row(...it))].join("\n");
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function referencePage({ commands, routes, tools }) {
  const commandRows = commands.flatMap(({ name, usage, description, options }) => [
    [`**\`${[name, ...usage].join(" ")}\`**`, sentence(description)],
    ...options.map(({ flags, description, argChoices }) => [
      `\`${flags}\``,
      sentence(description) + (argChoices ? `: ${argChoices.map((choice) => `\`${choice}\``).join(", ")}` : ""),
    ]),
  ]);
  const routeRows = routes.map(({ method, path, summary }) => [`\`${method} ${path}\``, summary ?? ""]);
  const toolRows = tools.map(({ name, description, fields }) => [
    `\`${name}\``,
    fields.map((field) => `\`${field.name}${field.required ? "" : "?"}\``).join(", "),
    description,
  ]);

  return `<!-- Written by scripts/surface.mjs from the product itself. -->
# Reference

This page lists every [command](#commands), [HTTP route](#routes) and [tool](#tools). Settings are in
[configuration](desk.md#settings), the policy in [the shop's rules](shop.md), and the exports in
[the library](library.md).

## Commands

With \`--json\`, standard output holds one JSON document and nothing else. The exit code is 0 when the command did its
job, even if the answer is that a refund is refused. It is 1 when the command or a check failed, and 2 for wrong usage
or unusable input.

${table(["Command or flag", "Does"], commandRows)}

## Routes

A running server describes each route in full at \`/openapi.json\`. Amounts in answers are decimal strings. The server
also speaks [MCP](mcp.md#serving-the-shop) at \`/mcp\`.

Errors are \`application/problem+json\`, with a stable \`code\`. After [429 or 503](operator.md#9-understand-429-and-503),
wait as long as \`Retry-After\` says, and try again. A message gets 409 \`conversation_full\` when its conversation has
reached [its greatest length](desk.md#guichetyaml): open a new conversation, and send the message there.

${table(["Route", "Does"], routeRows)}

## Tools

The descriptions are those that the model reads. The assistant has every tool but \`get_customer\`, which is the only
tool of [the refund coordinator](shop.md#the-refund-coordinator)'s verifier. The assistant also has \`search_help\` if
there are help pages.

${table(["Tool", "Arguments", "Description"], toolRows)}
`;
}
