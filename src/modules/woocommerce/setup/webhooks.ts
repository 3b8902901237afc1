// The webhooks that Guichet has on the site.
import type { Api } from "../api.ts";
import type { Keys } from "../keys.ts";
import { allOf } from "../read/paging.ts";

export const WEBHOOK_PATH = "/v1/woocommerce/webhook";

const TOPICS = `order.created order.updated order.deleted order.restored product.created product.updated product.deleted
  product.restored customer.created customer.updated customer.deleted`.split(/\s+/);

/** The topics that have no webhook, and those whose webhook is not active. */
export async function webhookGaps(api: Api, { deskUrl }: Keys) {
  const ours = await webhooksTo(api, [deskUrl]);
  const silent = TOPICS.filter((topic) => !ours.some((it) => it.topic === topic && it.status === "active"));
  const exists = (topic: string) => ours.some((it) => it.topic === topic);
  return { missing: silent.filter((topic) => !exists(topic)), disabled: silent.filter(exists) };
}

/** Leaves one active webhook for each topic. `earlier` is where Guichet was before, if it has moved. */
export async function subscribe(api: Api, { deskUrl, webhookSecret: secret }: Keys, earlier = deskUrl): Promise<void> {
  const delivery_url = deskUrl + WEBHOOK_PATH;
  const ours = await webhooksTo(api, [deskUrl, earlier]);
  for (const topic of TOPICS) {
    const ofTopic = ours.filter((it) => it.topic === topic);
    // One that was only switched on again would keep its count of failures, and be disabled by the next.
    const kept = ofTopic.find((it) => it.status === "active" && it.delivery_url === delivery_url);
    if (kept) await api.write("PUT", `webhooks/${kept.id}`, { secret });
    else await api.write("POST", "webhooks", { name: `Guichet: ${topic}`, topic, delivery_url, secret });
    for (const { id } of ofTopic.filter((it) => it !== kept)) await remove(api, id);
  }
}

export async function unsubscribe(api: Api, { deskUrl }: Keys): Promise<void> {
  for (const { id } of await webhooksTo(api, [deskUrl])) await remove(api, id);
}

/** Those of another desk on the same site, such as one for trying things out, are left alone. */
async function webhooksTo(api: Api, deskUrls: string[]) {
  const all = await allOf(api, "webhooks", { query: { status: "all", _fields: "id,status,topic,delivery_url" } });
  return all.filter(({ delivery_url }) => deskUrls.some((url) => delivery_url === url + WEBHOOK_PATH));
}

function remove(api: Api, id: number): Promise<unknown> {
  return api.write("DELETE", `webhooks/${id}`, undefined, { force: true });
}
