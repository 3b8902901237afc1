export { type ExploreOptions, explore, replay } from "./explorer/explore.ts";
export { formatReport, type Report } from "./explorer/report.ts";
export { testFor } from "./explorer/saved.ts";
export type { Setup } from "./explorer/setup.ts";
export type { Violation } from "./explorer/story.ts";
export { call, type ScriptedModel, type Step, say, scriptedModel, together } from "./scripted-model.ts";
export { storeTests } from "./stores/index.ts";
