// One sample conversation, played through the same functions as a real one, on a clock that is moved by hand.
import { MINUTE_MS } from "../../../base/time.ts";
import { answerRecap, sendMessage } from "../../../desk/chat.ts";
import type { Desk } from "../../../desk/desk.ts";
import { rate } from "../../../desk/ratings/store.ts";
import { resolveConversation } from "../../../modules/inbox/conversations.ts";
import { takeMail } from "../../../modules/mail/intake.ts";
import type { Account } from "../../../modules/staff/accounts.ts";
import { addNote } from "../../../modules/team/notes.ts";
import { assign } from "../../../modules/team/queue.ts";
import { addTag } from "../../../modules/team/tags.ts";
import { addressOf, CUSTOMERS, type SampleCustomer } from "./records.ts";

const SAMPLE_TAG = "sample";

export interface Stage {
  desk: Desk;
  clock: { time: number };
  /** Whoever is trying the demo. */
  owner: Account;
  colleague: Account;
}

export class Scene {
  readonly #stage: Stage;
  readonly id: string;

  private constructor(stage: Stage, id: string) {
    this.#stage = stage;
    this.id = id;
  }

  /** With no customer, it is a guest who writes in English. */
  static async inChat(stage: Stage, customer: SampleCustomer | null, text: string): Promise<Scene> {
    const { id } = await stage.desk.shop.open({
      user: customer,
      language: customer ? CUSTOMERS[customer].language : "en",
    });
    const scene = new Scene(stage, id);
    await scene.write(text);
    return scene.tag(SAMPLE_TAG);
  }

  static async byMail(stage: Stage, customer: SampleCustomer, subject: string, text: string): Promise<Scene> {
    await receiveMail(stage, { From: addressOf(customer), Subject: subject }, text);
    const { id } = await stage.desk.store.database.sql
      .selectFrom("conversations")
      .select("id")
      .where("user_id", "=", customer)
      .orderBy("opened_at", "desc")
      .executeTakeFirstOrThrow();
    return new Scene(stage, id).tag(SAMPLE_TAG);
  }

  async write(text: string): Promise<void> {
    await sendMessage(this.#stage.desk, this.id, { text });
    await this.wait(1);
  }

  /** Presses the button of the recap that waits, and returns the proposal's id. */
  async confirm(): Promise<string> {
    const { desk } = this.#stage;
    const { proposal } = await desk.shop.conversation(this.id).transcript();
    if (!proposal) throw new Error(`the sample conversation ${this.id} has no recap to confirm`);
    await answerRecap(desk, this.id, proposal.id, "confirm");
    await this.wait(1);
    return proposal.id;
  }

  async replyAfter(minutes: number, text: string): Promise<void> {
    const { desk, colleague } = this.#stage;
    await this.wait(minutes);
    await desk.shop.conversation(this.id).takeOver(colleague.name, text);
    await assign(desk, this.id, colleague.id);
  }

  async resolve(): Promise<void> {
    await this.wait(4);
    await resolveConversation(this.#stage.desk, this.id, this.#stage.colleague.name);
  }

  async note(text: string): Promise<void> {
    await addNote(this.#stage.desk, this.id, this.#stage.colleague, text);
  }

  rate(value: "good" | "bad", comment?: string): Promise<void> {
    return rate(this.#stage.desk, this.id, { value, comment });
  }

  async tag(tag: string): Promise<Scene> {
    await addTag(this.#stage.desk, this.id, tag);
    return this;
  }

  async wait(minutes: number): Promise<void> {
    await this.#stage.desk.outbox.drain();
    this.#stage.clock.time += minutes * MINUTE_MS;
  }
}

export async function receiveMail({ desk }: Stage, headers: Record<string, string>, text: string): Promise<void> {
  const all = {
    ...headers,
    "Message-ID": `<${desk.now()}@sample.example>`,
    "Content-Type": "text/plain; charset=utf-8",
  };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}`);
  await takeMail(desk, Buffer.from([...lines, "", text].join("\r\n")));
  await desk.outbox.drain();
}
