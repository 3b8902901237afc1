import { useState } from "preact/hooks";
import type { Answer, Body } from "../../api-types.ts";
import { api, isProblem, Problem } from "../lib/api.ts";
import { useDesk } from "../lib/desk.ts";
import { money } from "../lib/format.ts";
import { newKey } from "../lib/keys.ts";
import type { Order } from "../lib/types.ts";
import { language, t } from "../words/index.ts";
import { Dialog } from "./dialog.tsx";
import { Field, type Values } from "./form.tsx";
import { Warning } from "./states.tsx";
import { toast } from "./toasts.tsx";

const words = t.customers.refund;

/** By order, the try that the server has not answered. It outlasts the dialog, so that trying again refunds once. */
const unanswered = new Map<string, { key: string; amount: string }>();

export function RefundButton({ order, customerId }: { order: Order; customerId: string }) {
  const { overview } = useDesk();
  const currency = order.currency ?? overview.currency;
  const [isOpen, setOpen] = useState(false);
  const [earlierAmount, setEarlierAmount] = useState<string>();

  function open() {
    setEarlierAmount(unanswered.get(order.id)?.amount);
    setOpen(true);
  }

  async function refund({ amount = "" }: Values) {
    const attempt = unanswered.get(order.id) ?? { key: newKey(), amount };
    unanswered.set(order.id, attempt);
    const asked: Body<"POST /v1/admin/refunds"> = {
      customer_id: customerId,
      order_id: order.id,
      amount,
      key: attempt.key,
      locale: language,
    };
    const result = await api<Answer<"POST /v1/admin/refunds">>("POST", "/refunds", asked).catch((error) => {
      if (isProblem(error, "bad_input") && amount === attempt.amount) answered();
      if (!isProblem(error, "key_reused")) throw error;
      answered();
      throw new Problem({ code: "refused", detail: words.earlierArrived });
    });
    answered();
    if (!result.refund) throw new Problem({ code: "refused", detail: result.summary });
    toast(result.status === "awaiting_approval" ? words.held : words.done);
  }

  function answered() {
    unanswered.delete(order.id);
    setEarlierAmount(undefined);
  }

  return (
    <>
      <button type="button" class="button quiet end" aria-label={words.ask(order.id)} onClick={open}>
        {words.verb}
      </button>
      {isOpen && (
        <Dialog title={words.ask(order.id)} verb={words.verb} act={refund} onClose={() => setOpen(false)}>
          <p>{words.text(money(order.paid, currency), money(order.refunded, currency))}</p>
          <Warning text={earlierAmount && words.earlierUnanswered(money(earlierAmount.replace(",", "."), currency))} />
          <Field
            label={words.amount(currency)}
            name="amount"
            inputMode="decimal"
            pattern="\d+([.,]\d+)?"
            autocomplete="off"
          />
        </Dialog>
      )}
    </>
  );
}
