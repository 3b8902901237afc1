import { afterAll } from "vitest";
import { meaningModel } from "../../src/models/index.ts";

/** Where `guichet pull` has put the real model. The tests of the `meaning` project fail without it. */
export const MEANING_CACHE = process.env.TEST_MEANING_CACHE;

/** The real meaning model, for all the tests of one file. */
export function realMeaning() {
  const model = meaningModel({ cache: MEANING_CACHE });
  if (!model.isInstalled?.()) throw new Error('run "guichet pull", with GUICHET_CACHE set to TEST_MEANING_CACHE');
  afterAll(model.close);
  return model;
}
