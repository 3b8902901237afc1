import type { Schemas } from "../../../api-types.ts";

export type Content = Schemas["HelpContent"];
export type Group = Schemas["UnansweredGroup"];
export type Library = Schemas["HelpLibrary"];
export type Version = Schemas["HelpVersion"];
export type WrittenPage = Schemas["HelpPage"];
