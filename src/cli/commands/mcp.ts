import { messageOf } from "../../base/errors.ts";
import { serveMcp } from "../../mcp/index.ts";
import { GuichetError } from "../../runtime/index.ts";
import { remark } from "../output.ts";
import { languageAsked, withDesk } from "../setup.ts";

export function run({ customer, locale }: { customer: string; locale?: string }): Promise<void> {
  return withDesk(async ({ shop, store }) => {
    if (!(await store.data.customer(customer)))
      throw new GuichetError("not_found", `there is no customer "${customer}"`);
    const onError = (error: unknown) => remark(`guichet: ${messageOf(error)}`);
    await serveMcp(shop, { user: customer, language: languageAsked(shop, locale), onError });
  });
}
