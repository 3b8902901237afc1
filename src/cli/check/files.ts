import { messageOf } from "../../base/errors.ts";
import { GuichetError } from "../../runtime/index.ts";

/** Whatever `work` throws is blamed on the file that the user named. */
export async function using<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new GuichetError("bad_input", `cannot use ${file}: ${messageOf(cause).replace(/ imported from .*/, "")}`, {
      cause,
    });
  }
}
