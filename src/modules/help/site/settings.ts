import { z } from "zod";
import { hasCredentials } from "../../../base/url.ts";

export const siteSchema = z.strictObject({
  /** A page whose links are followed, or a sitemap. */
  url: z
    .url({ protocol: /^https?$/, error: "expected an address such as https://shop.example/help/", abort: true })
    .refine((url) => !hasCredentials(new URL(url)), "expected a public address, without a name or a password"),
  /** Only pages whose path starts with one of these are read. Unset: those in the folder of `url`, or all of a sitemap. */
  paths: z.array(z.string().startsWith("/", "expected a path that starts with /")).min(1).max(50).optional(),
  max_pages: z.int().min(1).max(500).default(100),
  refresh_hours: z.number().min(1).max(168).default(24),
});

export type SiteSettings = z.output<typeof siteSchema>;
