// With no earlier run to go by, Vitest starts the largest files first. But the longest are small, and would end the
// run with one core at work.
import { BaseSequencer, type TestSpecification } from "vitest/node";

const LONG_FILES = /\/test\/(explorer|simulation|chaos)\//;

export class LongFilesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification) => (LONG_FILES.test(moduleId) ? 0 : 1);
    // A project's files stay together, since a worker is kept only for as long as its project lasts.
    return (await super.sort(files)).sort((a, b) => a.project.name.localeCompare(b.project.name) || rank(a) - rank(b));
  }
}
