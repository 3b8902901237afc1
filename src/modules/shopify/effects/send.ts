import { type LinkedTask, sendOnce } from "../../../platform/tasks/send.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import type { Connection } from "../connection.ts";
import { type Mutation, refusalIn } from "../mutations.ts";

export type ShopifyTask = LinkedTask & { link: Connection };

/** Sends the mutation unless any process has. `then` reads the answer, if it was accepted. */
export function mutateOnce<Result>(
  task: ShopifyTask,
  [mutation, variables]: [Mutation<Result>, object],
  then: (result: Result) => TaskReport | Promise<TaskReport>,
): Promise<TaskReport> {
  return sendOnce(
    task,
    () => task.link.api.run(mutation, variables),
    ({ result }) => {
      const cause = refusalIn(result);
      return cause ? { status: "failed", cause } : then(result);
    },
  );
}
