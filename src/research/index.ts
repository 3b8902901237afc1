export { type Report, research } from "./research.ts";
export { folder } from "./sources/folder.ts";
export { searxng } from "./sources/searxng.ts";
export type { Source } from "./sources/source.ts";
