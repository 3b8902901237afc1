export { type Budget, budget } from "./budget.ts";
export { embeddingModelByName, modelByName } from "./by-name.ts";
export { type MeaningModel, meaningModel } from "./meaning/local.ts";
export { costOf, type Prices } from "./prices.ts";
