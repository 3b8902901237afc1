// The payment service behind Medusa. What it records is the money that really moved, whatever Medusa or Guichet say.
import { listen } from "./loopback.ts";

type Movement = { kind: "capture" | "refund"; payment: string; amount: number };
type Verdict = "pay" | "decline";

export type Bank = Awaited<ReturnType<typeof startBank>>;

export async function startBank() {
  const movements: Movement[] = [];
  const verdicts: (() => Verdict | Promise<Verdict>)[] = [];
  const { url, close } = await listen(async (_request, body, response) => {
    const movement: Movement = JSON.parse(body);
    const verdict = movement.kind === "refund" ? await verdicts.shift()?.() : "pay";
    if (verdict !== "decline") movements.push(movement);
    response.writeHead(verdict === "decline" ? 402 : 200).end();
  });
  return {
    url,
    close,
    /** Decides the next refund. Medusa waits for as long as that takes. */
    onNextRefund: (decide: () => Verdict | Promise<Verdict>) => void verdicts.push(decide),
    /** In cents. */
    refundsOf: (payments: string[]) =>
      movements.filter(({ kind, payment }) => kind === "refund" && payments.includes(payment)).map((m) => m.amount),
  };
}
