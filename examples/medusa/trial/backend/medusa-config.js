const { randomUUID } = require("node:crypto");
const { defineConfig } = require("@medusajs/framework/utils");

// With no Redis named, Medusa keeps its events, locks and workflows in memory.
module.exports = defineConfig({
  admin: { disable: true },
  projectConfig: {
    databaseUrl: process.env.DATABASE_URL,
    http: { storeCors: "", adminCors: "", authCors: "", jwtSecret: randomUUID(), cookieSecret: randomUUID() },
  },
  modules: [
    {
      resolve: "@medusajs/medusa/payment",
      options: { providers: [{ resolve: require.resolve("./provider.js"), id: "trial" }] },
    },
  ],
});
