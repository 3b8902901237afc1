// The life of a task, whoever does it. A state is not stored: it is read from the task's entry and from staff's answer.
import type { ConnectorStatus, LedgerEntry } from "../entry.ts";
import type { TaskKind } from "../records.ts";
import type { TaskDetails } from "./kinds.ts";

export type TaskState =
  | "with_connector"
  /** The connector cannot tell whether it took effect. Staff look into it, and the connector may still find out. */
  | "in_doubt"
  /** No connector took it, or the connector failed. */
  | "with_staff"
  | "done"
  | "done_by_staff"
  /** Staff did it while it was in doubt, and then the connector's request turned out to have worked too. */
  | "done_twice"
  /** Staff decided that it is not to be done. */
  | "dropped";

export type TaskEvent =
  `connector_${Exclude<ConnectorStatus, "open">}` | "staff_did_it" | "staff_found_it" | "staff_dropped_it";

/** An event that a state does not list leaves it as it is. */
const TRANSITIONS: Record<TaskState, Partial<Record<TaskEvent, TaskState>>> = {
  with_connector: { connector_done: "done", connector_unknown: "in_doubt", connector_failed: "with_staff" },
  in_doubt: {
    connector_done: "done",
    connector_failed: "with_staff",
    staff_found_it: "done",
    staff_did_it: "done_by_staff",
    staff_dropped_it: "dropped",
  },
  with_staff: { staff_did_it: "done_by_staff", staff_dropped_it: "dropped" },
  done: { connector_failed: "with_staff" },
  done_by_staff: { connector_done: "done_twice" },
  done_twice: { connector_failed: "done_by_staff" },
  dropped: { connector_done: "done" },
};

/**
 * A refund, a cancellation or a new address that a connector has taken counts only once it is done. If the connector
 * hands it back, staff get the task that is named here, which asks what became of it.
 */
const HANDED_BACK_AS: Partial<Record<TaskKind, TaskKind>> = {
  pay_refund: "settle_refund",
  stop_order: "settle_change",
  update_order: "settle_change",
};

export function nextState(state: TaskState, event: TaskEvent): TaskState {
  return TRANSITIONS[state][event] ?? state;
}

/** `staffTask` is the task that staff were given about this entry, if any. */
export function stateOf(entry: LedgerEntry, staffTask: TaskDetails | undefined): TaskState {
  const { errand: assignment } = entry;
  if (entry.state === "failed") return "dropped";
  // A connector's report can close a staff task too, but only staff's answer is booked as "task_done".
  const answer = staffTask?.order?.entries.find(
    ({ kind, closes }) => kind === "task_done" && closes?.task === staffTask.id,
  )?.closes;
  const isDoneByStaff = answer && eventOf(answer.choice) === "staff_did_it";

  if (!assignment || assignment.status === "failed" || isSharedWithStaff(assignment.task))
    return isDoneByStaff ? "done_by_staff" : "with_staff";
  if (assignment.status === "done") return isDoneByStaff ? "done_twice" : "done";
  if (!staffTask) return "with_connector";
  return isDoneByStaff ? "done_by_staff" : "in_doubt";
}

/** The event that an answer from staff stands for. */
export function eventOf(choice: string): TaskEvent {
  if (choice === "found") return "staff_found_it";
  return ["dropped", "not_done", "too_late"].includes(choice) ? "staff_dropped_it" : "staff_did_it";
}

export function waitsForStaff(state: TaskState): boolean {
  return state === "in_doubt" || state === "with_staff";
}

/** How the ledger counts the entry of a task in that state. `kind` is the task's, if a connector took it. */
export function entryStateIn(state: TaskState, kind: TaskKind | undefined): LedgerEntry["state"] {
  if (state === "dropped") return "failed";
  const isUnfinished = state === "with_connector" || waitsForStaff(state);
  return isUnfinished && kind && HANDED_BACK_AS[kind] ? "pending" : "done";
}

export function handedBackAs(kind: TaskKind): TaskKind {
  return HANDED_BACK_AS[kind] ?? kind;
}

/** The id of the staff task that a connector's doubt opens. */
export function doubtTaskId(task: string): string {
  return `${task}:unknown`;
}

/** A connector only gives the customer a link to pay at. Staff keep the task of collecting, in case nobody pays there. */
export function isSharedWithStaff(kind: TaskKind): boolean {
  return kind === "fulfil_order";
}
