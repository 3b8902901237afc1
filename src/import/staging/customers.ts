import { groupBy } from "../../base/group.ts";
import type { Customer } from "../../shop/records.ts";
import type { CustomerPatch, Stated } from "../source.ts";
import type { Included } from "./included.ts";
import { mergeCustomer } from "./merge.ts";
import { completeCustomer } from "./parts.ts";
import type { Stage } from "./stage.ts";
import { tally } from "./tally.ts";

type IdOf = (person: CustomerPatch) => string;

const emailOf = (person: CustomerPatch) => person.email?.toLowerCase() ?? "";

export async function stageCustomers(stage: Stage, batch: Stated<CustomerPatch>[], included: Included): Promise<void> {
  const people = batch.map(({ patch }) => patch);
  const idOf = await identify(stage, people);
  const known = await stage.draft.get("customers", [...people.map(idOf), ...people.map(emailOf)]);
  const changed = new Map<string, Customer>();
  for (const { where, patch } of batch) {
    const id = idOf(patch);
    const before = changed.get(id) ?? known.get(id);
    const customer = mergeCustomer(id, completeCustomer(patch, before, stage.warnings), before, included);
    if (tally(stage, "customers", before, customer)) changed.set(id, customer);
    if (!before && known.has(emailOf(patch))) {
      stage.warnings.add({ code: "customer_twice", id, other: emailOf(patch) }, where);
    }
  }
  await stage.draft.put("customers", [...changed.values()]);
}

/** Adds the customers that only orders tell of. A known one gains a name if they had none, and nothing else. */
export async function stageBuyers(stage: Stage, buyers: CustomerPatch[], included: Included): Promise<IdOf> {
  const idOf = await identify(stage, buyers);
  const known = await stage.draft.get("customers", buyers.map(idOf));
  const changed = new Map<string, Customer>();
  for (const buyer of buyers) {
    const id = idOf(buyer);
    const before = changed.get(id) ?? known.get(id);
    if (!before) changed.set(id, mergeCustomer(id, buyer, undefined, included));
    else if (buyer.name && buyer.name !== before.name && [before.email, id].includes(before.name)) {
      changed.set(id, { ...before, name: buyer.name });
    }
  }
  for (const [id, customer] of changed) tally(stage, "customers", known.get(id), customer);
  await stage.draft.put("customers", [...changed.values()]);
  return idOf;
}

/** Someone without an id is the one customer who has their e-mail; failing that, the e-mail is their id. */
async function identify({ draft, warnings }: Stage, people: CustomerPatch[]): Promise<IdOf> {
  const emails = people.filter(({ id }) => id === undefined).map(emailOf);
  const withOwnId = (await draft.customersWith(emails)).filter((customer) => customer.id !== emailOf(customer));
  const owners = groupBy(withOwnId, emailOf);
  for (const [email, { length }] of owners) {
    if (length > 1) warnings.add({ code: "email_shared", count: length, id: email });
  }
  return (person) => {
    const [owner, another] = owners.get(emailOf(person)) ?? [];
    return person.id ?? (owner && !another ? owner.id : emailOf(person));
  };
}
