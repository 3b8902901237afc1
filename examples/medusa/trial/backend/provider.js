// A payment provider that moves money at the trial's bank (../bank.ts), which keeps books of its own.
const { randomUUID } = require("node:crypto");
const { AbstractPaymentProvider, BigNumber, ModuleProvider, Modules } = require("@medusajs/framework/utils");

async function move(kind, payment, amount) {
  const body = JSON.stringify({ kind, payment: payment.id, amount: Math.round(new BigNumber(amount).numeric * 100) });
  const response = await fetch(process.env.BANK_URL, { method: "POST", body });
  if (!response.ok) throw new Error(`the bank answered ${response.status}`);
  return { data: payment };
}

class Bank extends AbstractPaymentProvider {
  static identifier = "bank";

  async initiatePayment({ amount }) {
    const id = randomUUID();
    return { id, data: { id, amount: new BigNumber(amount).numeric } };
  }
  async authorizePayment({ data }) {
    return { status: "authorized", data };
  }
  capturePayment({ data }) {
    return move("capture", data, data.amount);
  }
  refundPayment({ data, amount }) {
    return move("refund", data, amount);
  }
  async cancelPayment({ data }) {
    return { data };
  }
}

module.exports = ModuleProvider(Modules.PAYMENT, { services: [Bank] });
