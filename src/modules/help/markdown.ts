import { parse } from "yaml";
import { z } from "zod";
import { parseSettings } from "../../shop/policy.ts";
import type { Page } from "./passages.ts";
import { FRONT_MATTER, plainText, readSections, tidied } from "./sections.ts";

// Pages often come from a site generator, whose own keys are no business of ours.
const frontMatterSchema = z.object({
  title: z.string().optional(),
  url: z.url({ protocol: /^https?$/, error: "expected an address that starts with https://" }).optional(),
  language: z
    .string()
    .regex(/^[a-z]{2,3}(?:[-_]\w+)*$/i, "expected a language's code, such as de")
    .optional(),
  keywords: z.union([z.array(z.string()), z.string().transform((list) => list.split(","))]).default([]),
});

/** `name` is the title of a page that has none. */
export function readMarkdown(source: string, name: string): Page {
  const markdown = tidied(source);
  const [head = "", yaml = ""] = FRONT_MATTER.exec(markdown) ?? [];
  const { title, ...about } = parseSettings(frontMatterSchema, parse(yaml) ?? {});
  const body = readSections(markdown.slice(head.length));
  return { ...about, title: plainText(title ?? body.title ?? name), sections: body.sections };
}
