import { stemmer } from "@orama/stemmers/german";
import type { Language } from "../language.ts";
import { claims } from "./claims.ts";
import { desk } from "./desk.ts";
import { guide } from "./guide.ts";
import { help } from "./help.ts";
import { mcp } from "./mcp.ts";
import { plain } from "./plain.ts";
import { remedies } from "./remedies.ts";
import { requests } from "./requests.ts";
import { runtime } from "./runtime.ts";
import { shop } from "./shop.ts";
import { widget } from "./widget.ts";
import { withdrawal } from "./withdrawal.ts";
import { words } from "./words.ts";

export const de: Language = {
  code: "de",
  phrases: { runtime, mcp, shop, remedies, desk, guide, widget, withdrawal },
  words,
  stem: stemmer,
  help,
  requests,
  plain,
  claims,
};
