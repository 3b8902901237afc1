import { describe, expect, test } from "vitest";
import { pay, paying, testBank } from "../support/bank.ts";

describe("the rules of approvals", () => {
  const approvals = { selfApproval: false, requireReason: true };

  async function waiting(options) {
    const bank = testBank(options);
    const chat = await bank.talk();
    const { proposal } = await chat.ask("Pay", paying(70));
    await chat.confirm(proposal.id);
    return { bank, chat, id: proposal.id };
  }

  test("a user cannot approve their own request where the developer says so, and someone else still can", async () => {
    const { bank, id } = await waiting({ approvals });
    await expect(bank.runtime.approve(id, "ann")).rejects.toMatchObject({ code: "own_request" });
    await expect(bank.runtime.approve(id, " ")).rejects.toMatchObject({ code: "bad_input" });
    expect([bank.payments(), (await bank.runtime.approvals()).length]).toEqual([[], 1]);
    expect(await bank.runtime.approve(id, "sam")).toMatchObject({ status: "approved" });

    const lax = await waiting();
    expect(await lax.bank.runtime.approve(lax.id, "ann")).toMatchObject({ status: "approved" });
  });

  test("nor can the person for whom a coordinator asked", async () => {
    const bank = testBank({ approvals });
    const { proposal } = await bank.runtime.coordinate({ requestedBy: "sam" }, (run) => {
      run.as("ann").grant(pay, { scope: null, covers: () => true });
      return run.caller(bank.teller)(pay, { to: "sam", amount: 70 });
    });
    await expect(bank.restart().approve(proposal, "sam")).rejects.toMatchObject({ code: "own_request" });
    await bank.runtime.approve(proposal, "kim");
    expect(bank.payments()).toHaveLength(1);
  });

  test("a rejection needs its reason, which the user and the decision both get", async () => {
    const { bank, chat, id } = await waiting({ approvals });
    await expect(bank.runtime.reject(id, "sam", { reason: " " })).rejects.toMatchObject({ code: "bad_input" });
    const decision = { id, status: "rejected", reason: "Too much at once" };
    expect(await bank.runtime.reject(id, "sam", { reason: decision.reason })).toEqual(decision);
    expect(await bank.runtime.approve(id, "kim")).toEqual(decision);
    expect((await chat.transcript()).messages.at(-1).text).toContain(decision.reason);
  });
});
