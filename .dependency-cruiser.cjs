// Imports point one way. Each layer lists the others whose code it may run. Every layer may use `base` and `lang`.
const LAYERS = {
  base: [],
  lang: [],
  runtime: [],
  models: ["runtime"],
  testing: ["runtime"],
  sql: ["runtime"],
  ui: ["runtime"],
  mcp: ["runtime"],
  research: ["runtime"],
  telemetry: ["runtime"],
  shop: ["runtime"],
  import: ["shop", "runtime"],
  eval: ["shop", "models", "testing", "runtime"],
  db: ["shop", "runtime"],
  desk: ["db", "shop", "models", "runtime"],
  server: ["desk", "db", "shop", "runtime"],
  platform: ["desk", "db", "import", "shop", "runtime"],
  modules: ["platform", "server", "desk", "db", "import", "mcp", "shop", "runtime"],
  app: ["modules", "platform", "server", "desk", "db", "shop", "models", "runtime"],
  conformance: ["app", "modules", "desk", "db", "shop", "runtime"],
};

// These also name the interfaces that they implement, or are handed, as types alone.
const TYPES_ONLY = {
  db: ["import"],
  desk: ["server"],
  eval: ["import"],
  app: ["import"],
};

// All that `guichet-runtime` may install. Each is small, and runs on any JavaScript engine.
const PORTABLE = ["@ai-sdk/provider", "@noble/hashes", "@orama/stemmers", "@standard-schema/spec", "minisearch"];

const outside = (layers) => ({ path: "^src/", pathNot: `^src/(${["base", "lang", ...layers].join("|")})/` });

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).flatMap(([layer, below]) => [
      {
        name: `${layer}-runs-only-what-is-below`,
        severity: "error",
        from: { path: `^src/${layer}/` },
        to: { ...outside([layer, ...below]), dependencyTypesNot: ["type-only"] },
      },
      {
        name: `${layer}-names-only-what-is-below`,
        severity: "error",
        from: { path: `^src/${layer}/` },
        to: outside([layer, ...below, ...(TYPES_ONLY[layer] ?? [])]),
      },
    ]),
    {
      name: "runtime-only-through-its-index",
      severity: "error",
      from: { pathNot: "^src/runtime/" },
      to: { path: "^src/runtime/", pathNot: "^src/runtime/(index|tools/stand-in)\\.ts$" },
    },
    {
      name: "a-module-does-not-reach-into-another",
      severity: "error",
      from: { path: "^src/modules/([^/]+)/" },
      to: { path: "^src/modules/", pathNot: "^src/modules/$1/" },
    },
    {
      name: "the-runtime-package-reaches-no-node-module-and-few-packages",
      severity: "error",
      from: { path: "^src/(runtime|testing|sql|ui)/index\\.ts$" },
      to: { pathNot: `^src/|node_modules/(${PORTABLE.join("|")})/`, reachable: true },
    },
    {
      name: "the-explorers-books-run-none-of-the-shop",
      severity: "error",
      from: { path: "^src/eval/check/books/" },
      to: { path: "^src/shop/", dependencyTypesNot: ["type-only"] },
    },
    { name: "unresolved", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "types", "default"] },
  },
};
