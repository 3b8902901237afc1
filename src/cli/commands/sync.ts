import { withDesk } from "../setup.ts";
import { syncShop } from "../sync.ts";

export async function run({ all }: { all?: boolean }): Promise<void> {
  await withDesk((desk) => syncShop(desk, all ? "all" : "changes"));
}
