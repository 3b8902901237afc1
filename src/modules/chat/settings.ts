// What the owner makes of the widget, under `widget` in guichet.yaml.
import { z } from "zod";
import { localText } from "../../lang/local-text.ts";

const MAX_URL_CHARS = 2_000;
const NOT_AN_ADDRESS = "expected an address that starts with https:// or http://";

const address = z.url({ protocol: /^https?$/, error: NOT_AN_ADDRESS }).max(MAX_URL_CHARS);

const localAddress = localText(MAX_URL_CHARS).refine((given) => {
  const addresses = typeof given === "string" ? [given] : Object.values(given);
  return addresses.every((it) => address.safeParse(it).success);
}, NOT_AN_ADDRESS);

const widgetSchema = z.strictObject({
  /** A square picture, shown in place of the initial of the shop's name. */
  logo: address.optional(),
  greeting: localText(200).optional(),
  /** What a visitor can send with one press. An empty list offers nothing. */
  starters: z.array(localText(80)).max(6).optional(),
  privacy_url: localAddress.optional(),
});

export const widgetSettings = { widget: widgetSchema.prefault({}) };

export type WidgetSettings = z.output<typeof widgetSchema>;
