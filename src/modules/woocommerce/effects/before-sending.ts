import { messageOf } from "../../../base/errors.ts";
import { hasOutcome, PlatformError } from "../../../platform/error.ts";

/** For a reading that a change needs first. If it fails, the change has surely not been sent. */
export function beforeSending<Value>(reading: Promise<Value>): Promise<Value> {
  return reading.catch((cause) => {
    throw hasOutcome(cause, "refused") ? cause : new PlatformError("not_run", messageOf(cause), { cause });
  });
}
