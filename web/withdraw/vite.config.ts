import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  esbuild: { jsx: "automatic", jsxImportSource: "preact" },
  build: {
    lib: {
      entry: "main.tsx",
      formats: ["iife"],
      name: "GuichetWithdraw",
      fileName: () => "page.js",
      cssFileName: "page",
    },
    outDir: "../../dist/web/withdraw",
    emptyOutDir: true,
  },
});
