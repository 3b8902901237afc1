import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { LongFilesFirst } from "./test/support/sequencer.ts";

// `npm test` has just made a build, and Node runs that much faster than Vitest runs the source.
const isBuilt = process.env.npm_lifecycle_event === "test";
const product = (path: string) =>
  fileURLToPath(new URL(isBuilt ? `dist/${path}.js` : `src/${path}.ts`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^guichet$/, replacement: product("runtime/index") },
      { find: /^guichet\/(store|desk)$/, replacement: product("app/$1") },
      { find: /^guichet\/(\w+)$/, replacement: product("$1/index") },
      { find: /^(?:\.\.\/)+src\/(.+)\.ts$/, replacement: product("$1") },
    ],
  },
  test: {
    // Some files mostly wait, for a lease to run out or a server to start. A number here overrides `--maxWorkers`.
    maxWorkers: isBuilt ? availableParallelism() + 1 : undefined,
    sequence: { sequencer: LongFilesFirst },
    server: { deps: { external: [/\/dist\/.+\.js$/] } },
    setupFiles: ["test/support/environment.ts"],
    // The tests make much short-lived garbage, and Node's default has it collected too often.
    execArgv: ["--min-semi-space-size=64", "--max-semi-space-size=64"],
    // Loading the product anew for each file would take a quarter of the run, so a test puts back what it changes.
    isolate: false,
    // The projects then share what has been compiled.
    experimental: { fsModuleCache: true, fsModuleCachePath: `generated/vitest/${isBuilt ? "dist" : "src"}` },
    testTimeout: 120_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: "core",
          include: ["test/**/*.test.ts"],
          exclude: ["test/{browser,meaning,mailbox,wordpress}/**"],
        },
      },
      // Each of these files starts a browser, and closes it when it ends.
      {
        extends: true,
        test: { name: "browser", include: ["test/browser/**/*.test.ts"], setupFiles: ["test/support/browser-file.ts"] },
      },
      // These run the real meaning model, which has to be downloaded first.
      { extends: true, test: { name: "meaning", include: ["test/meaning/**/*.test.ts"] } },
      // These start a real Dovecot, and use the server that TEST_POSTGRES names.
      {
        extends: true,
        test: {
          name: "mailbox",
          include: ["test/mailbox/*.test.ts"],
          env: { TEST_DATABASE: "postgres" },
          globalSetup: "test/support/postgres-run.ts",
        },
      },
      // These start a real WordPress with PHP and MariaDB, and a browser.
      {
        extends: true,
        test: {
          name: "wordpress",
          include: ["test/wordpress/*.test.ts"],
          setupFiles: ["test/support/browser-file.ts"],
        },
      },
      // The tests that touch the database again, on the server that TEST_POSTGRES names.
      {
        extends: true,
        test: {
          name: "postgres",
          include: ["test/{store,sql,shop,import,desk,server,extensions,chaos}/**/*.test.ts"],
          // These are about rules, or about reading words and files, and the others run the same statements.
          exclude: [
            "test/desk/guide*",
            "test/desk/shopify-{books,changes,denials,remedies,skus,staff,statuses,touches}.test.ts",
            "test/desk/stripe-{checkout,denials}.test.ts",
            "test/extensions/http-tools.test.ts",
            "test/import/{tables,catalogues,platforms}.test.ts",
            "test/server/mail/holds.test.ts",
            "test/shop/{changes,returns,stale-tasks,withdrawal}.test.ts",
            "test/sql/suite.test.ts",
          ],
          env: { TEST_DATABASE: "postgres" },
          globalSetup: "test/support/postgres-run.ts",
        },
      },
    ],
  },
});
