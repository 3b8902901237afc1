import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  // A proxy may put the server under a path, so every address is relative. The page is at `console`, with no slash.
  base: "./",
  experimental: {
    renderBuiltUrl: (file, { hostType }) => (hostType === "html" ? `console/${file}` : { relative: true }),
  },
  build: {
    outDir: "../../dist/web/console",
    emptyOutDir: true,
    // The page's security policy allows nothing inline.
    assetsInlineLimit: 0,
    modulePreload: false,
  },
});
