// Writing a plan in typed code.
import { GuichetError } from "../errors.ts";
import { type AsJson, toJson } from "../json.ts";
import type { Callable } from "../tools/tool.ts";
import type { Ordering } from "./conditions.ts";
import { badPlan, ITEM, type Plan, type PlanStep, pathOf } from "./plan.ts";

declare const STANDS_FOR: unique symbol;
type Stand<Value> = { readonly [STANDS_FOR]: Value };

/** The compiler refuses `if (promise)` as always true. With this, it refuses `if (reference)` too. */
type NotYet = { then(onValue: (value: never) => void): void };

/** A result that does not exist yet. Its fields are references too. */
type Ref<Value> = Stand<Value> &
  NotYet &
  (Value extends object ? { readonly [Key in keyof Value as DataKey<Value, Key>]-?: Ref<Value[Key]> } : unknown);

/** A list's methods are left out, since there is nothing yet to call them on. */
type DataKey<Value, Key> = Value extends readonly unknown[] ? Extract<Key, number | `${number}` | "length"> : Key;

type WithRefs<Value> =
  Value | Stand<Value> | (Value extends object ? { [Key in keyof Value]: WithRefs<Value[Key]> } : never);

/** A reference is undefined if its step did not complete. */
type Resolved<Written> =
  Written extends Stand<infer Value>
    ? AsJson<Value> | undefined
    : Written extends object
      ? { [Key in keyof Written]: Resolved<Written[Key]> }
      : Written;

/** A reference holds unless its value is false, 0, "", null, absent or an empty list. */
type Condition =
  | boolean
  | Stand<unknown>
  | readonly [Stand<unknown>, "==" | "!=", unknown]
  | readonly [Stand<number | null>, Ordering, number | Stand<number | null>];

interface AddStep {
  <Args, Output>(
    id: string,
    tool: Callable<Args, Output>,
    args: NoInfer<WithRefs<Args>>,
    options?: { after?: string[]; when?: Condition; unless?: Condition },
  ): Ref<Output>;
  /** Runs the one step that `write` returns for each item of a list, and gives the list of their outputs. */
  each<Item, Output>(
    list: Stand<readonly Item[]> | readonly Item[],
    write: (item: Ref<Item>) => Stand<Output>,
    options?: { skipFailed?: boolean },
  ): Ref<Output[]>;
}

/**
 * Each `step` returns a reference to its output, to use in later arguments and conditions. What `write` returns, with
 * values in place of its references, is the report's `output`.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: a plan need not gather anything
export function definePlan<Written = undefined>(write: (step: AddStep) => Written | void): Plan<Resolved<Written>> {
  const steps: PlanStep[] = [];
  const unusedLengths = new Set<{ path: string }>();

  function reference<Value>(path: string): Ref<Value> {
    const taken = { path };
    if (path.endsWith(".length")) unusedLengths.add(taken);
    const get = (_target: object, key: string | symbol) => {
      if (typeof key === "symbol") throw hasNoValue(path);
      unusedLengths.delete(taken);
      return key === "toJSON" ? () => ({ $ref: path }) : reference(`${path}.${key}`);
    };
    return new Proxy({}, { get }) as Ref<Value>;
  }

  const step: AddStep = (id, tool, args, { when, unless, ...options } = {}) => {
    const conditions = {
      ...(when !== undefined && { when: toJson(when) }),
      ...(unless !== undefined && { unless: toJson(unless) }),
    };
    steps.push({ id, tool: tool.name, args: toJson(args), ...options, ...conditions });
    return reference(id);
  };
  step.each = (list, writeStep, options) => {
    const before = steps.length;
    const returned = pathOf(toJson(writeStep(reference(ITEM))))?.join(".");
    const [added, ...others] = steps.splice(before);
    const isOnePlainStep = added !== undefined && added.each === undefined && others.length === 0;
    if (!isOnePlainStep || added.id !== returned)
      throw badPlan("the function that `each` takes must make one step, and return it");
    steps.push({ ...added, each: toJson(list), ...options });
    return reference(added.id);
  };

  const written = write(step);
  const plan = written === undefined ? { steps } : { steps, output: toJson(written) };
  // A length that went into no step was tested, as in `if (!list.length)`, which the compiler lets through.
  const [tested] = unusedLengths;
  if (tested) throw hasNoValue(tested.path);
  return plan;
}

function hasNoValue(path: string): GuichetError {
  const advice = "pass it whole as an argument, test it with `when`, or go through it with `step.each`";
  return new GuichetError("bad_plan", `${path} has no value yet: ${advice}`);
}
