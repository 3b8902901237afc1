// Kernel ridge regression: it learns how much each example should count for or against each label. It needs only to be
// told how similar two texts are, and has one exact solution, so every server learns the same from the same examples.
import { mapInSteps } from "../../../base/steps.ts";

/** The higher it is, the less a single odd example can sway a score. */
const REGULARIZATION = 0.3;

/** A label that fits scores about 1, and one that does not about 0. */
export type Scores<Label> = { label: Label; score: number }[];
/** Takes a text's similarity to each example. */
export type Classifier<Label> = (similarities: Float64Array) => Scores<Label>;

/** `similaritiesOf` gives an example's similarity to each example, at least up to itself. */
export async function train<Example extends { label: string }>(
  examples: readonly Example[],
  similaritiesOf: (example: Example, index: number) => Float64Array,
): Promise<Classifier<Example["label"]>> {
  const factor: Float64Array[] = [];
  await mapInSteps(examples, (example, index) => factor.push(nextCholeskyRow(factor, similaritiesOf(example, index))));
  const learnt = await mapInSteps([...new Set(examples.map(({ label }) => label))], (label) => {
    const targets = Float64Array.from(examples, (example) => Number(example.label === label));
    return { label, weights: solveUpper(factor, solveLower(factor, targets)) };
  });
  return (similarities) => learnt.map(({ label, weights }) => ({ label, score: dot(weights, similarities) }));
}

/** The factor is the lower triangular matrix L for which L × Lᵀ is the regularized matrix of similarities. */
function nextCholeskyRow(factor: readonly Float64Array[], similarities: Float64Array): Float64Array {
  const row = solveLower(factor, similarities);
  const diagonal = (similarities[row.length] ?? 0) + REGULARIZATION - dot(row, row);
  const whole = new Float64Array(row.length + 1);
  whole.set(row);
  whole[row.length] = Math.sqrt(diagonal);
  return whole;
}

/** The x for which L × x = values. */
function solveLower(factor: readonly Float64Array[], values: Float64Array): Float64Array {
  const x = new Float64Array(factor.length);
  for (const [at, row] of factor.entries()) x[at] = ((values[at] ?? 0) - dot(row, x)) / (row[at] ?? 1);
  return x;
}

/** The x for which Lᵀ × x = values. */
function solveUpper(factor: readonly Float64Array[], values: Float64Array): Float64Array {
  const x = values.slice();
  for (const [at, row] of [...factor.entries()].reverse()) {
    const solved = (x[at] ?? 0) / (row[at] ?? 1);
    x[at] = solved;
    for (let before = 0; before < at; before++) x[before] = (x[before] ?? 0) - solved * (row[before] ?? 0);
  }
  return x;
}

/** Over the length of `a`. Training spends its time here, and four sums that do not wait for each other are quicker. */
function dot(a: Float64Array, b: Float64Array): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let at = 0;
  for (; at + 4 <= a.length; at += 4) {
    first += (a[at] ?? 0) * (b[at] ?? 0);
    second += (a[at + 1] ?? 0) * (b[at + 1] ?? 0);
    third += (a[at + 2] ?? 0) * (b[at + 2] ?? 0);
    fourth += (a[at + 3] ?? 0) * (b[at + 3] ?? 0);
  }
  for (; at < a.length; at++) first += (a[at] ?? 0) * (b[at] ?? 0);
  return first + second + third + fourth;
}
