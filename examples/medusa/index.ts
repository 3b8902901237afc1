// Connects Guichet to a Medusa shop. Name this file under `extensions` in guichet.yaml.
import { defineExtension } from "guichet/desk";
import { medusa } from "./src/platform.ts";

const { MEDUSA_URL: url, MEDUSA_KEY: key, MEDUSA_HINT_SECRET: secret } = process.env;
if (!url || !URL.canParse(url)) throw new Error("set MEDUSA_URL to Medusa's address, such as https://api.shop.example");
if (!key?.startsWith("sk_")) throw new Error("set MEDUSA_KEY to a secret API key of Medusa's, which starts with sk_");

export default defineExtension({ name: "medusa", platform: medusa({ url, key, secret }) });
