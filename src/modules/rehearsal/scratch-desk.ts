// The desk on which tickets are played. Three things keep it from having any effect: its store is in memory, its
// modules have only the parts that make the assistant, and each reply is a trial, in which no action can commit.
import type { Desk } from "../../desk/desk.ts";
import type { Module } from "../../desk/module.ts";
import type { CodeTurn, Trial } from "../../runtime/index.ts";
import type { Content } from "./json.ts";
import { openScratchShop } from "./scratch-store.ts";

/** A message is stored as usual, with its language and the assistant's briefing, but only a trial answers it. */
const NO_REAL_TURN: Module = { name: "rehearsal", intercept: async () => true };

export interface ScratchDesk {
  reply(customer: string | null, content: Content, useModel: boolean): Promise<Trial>;
  close(): Promise<void>;
}

export async function openScratchDesk(real: Desk): Promise<ScratchDesk> {
  const { store, prepareFor } = await openScratchShop(real.store);
  const desk = real.copyOn(store, [NO_REAL_TURN, ...real.modules.map((it) => assistantsPart(it, real))]);
  const { shop } = desk;
  // The guide's plain answers are part of what a customer would get. Any other `intercept`, such as draft mode's, is not.
  const answerIfPlain = real.modules.find(({ guide }) => guide)?.intercept;
  return {
    async reply(customer, content, useModel) {
      await prepareFor(customer);
      const conversation = await shop.open({ user: customer, language: content.language });
      await conversation.send(textOf(content), { channel: content.channel, useModel });
      const intercept = answerIfPlain && ((turn: CodeTurn) => answerIfPlain(turn, desk, { isForModel: useModel }));
      return shop.trial.reply(conversation.id, { tools: "all", useModel, intercept });
    },
    close: store.close,
  };
}

/** As in a first mail, which often names its order only in the subject. */
export function textOf({ subject, message }: Content): string {
  const repeatsMessage = subject !== undefined && message.startsWith(subject.replace(/(?:…|\.{3})$/, ""));
  return [!repeatsMessage && subject, message].filter(Boolean).join("\n\n");
}

/** This names what is kept, so whatever a module gains later is left out too. */
function assistantsPart(module: Module, real: Desk): Module {
  const { name, tools, hooks, instructions, isOffered, languages, guide, connector } = module;
  return {
    name,
    instructions,
    isOffered,
    languages,
    guide,
    // The help search reads the real desk's pages.
    tools: typeof tools === "function" ? tools(() => real) : tools,
    // A connector's hooks call its service. Any other may refuse a call, which a rehearsal has to show.
    hooks: connector ? undefined : hooks,
  };
}
