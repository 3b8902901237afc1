import { checkBooks, DECLINING_TURNS, play, start, TURNS } from "../customer.mjs";
import { meter, range } from "../figures.mjs";
import { lengthen } from "../shop.mjs";

const LENGTH = { warmUpRounds: 5, rounds: 5, conversations: 10, pollsPerRound: 3 };
const [SHORT, LONG] = [20, 2_000];

/**
 * The same turns and polls in conversations of two lengths, on a desk each. The short ones are new in each round, so
 * that they stay short. The first request to a conversation, which has to load it, is counted apart.
 */
export async function length({ newDesk, model }) {
  const { warmUpRounds, rounds, conversations, pollsPerRound } = LENGTH;
  model.delayMs = 0;
  const subjects = [];
  for (const turns of [SHORT, LONG]) {
    const desk = await newDesk({ customers: (warmUpRounds + rounds) * conversations, products: 1_000 });
    subjects.push({ turns, desk, used: { loads: {}, turns: {}, polls: {}, wholes: {} } });
  }

  const takeTurns = async (chat) => (await play(chat, DECLINING_TURNS, model)).length;
  async function newChats({ desk, turns, used }) {
    const chats = [];
    for (const _ of range(conversations)) {
      const chat = await start(desk);
      await play(chat, TURNS, model);
      desk.shop.served.push(chat.person.order.id);
      chats.push({ ...chat, events: await lengthen(desk.location, chat.id, turns / TURNS.length - 1) });
    }
    await meter(desk, used.loads, () => each(chats, poll));
    // A real conversation is indexed as it grows, and not all at once. A search has that done before the turns.
    await desk.request("GET", "/v1/admin/search?query=refund", desk.adminToken);
    await each(chats, takeTurns);
    return chats;
  }
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const subject of subjects) {
      const { desk, turns } = subject;
      const used = round < 0 ? { turns: {}, polls: {} } : subject.used;
      // A conversation may make only so many requests, so the long ones are new too once the warm-up is over.
      if (turns === SHORT || !subject.chats || round === 0) subject.chats = await newChats(subject);
      const { chats } = subject;
      await meter(desk, used.turns, () => each(chats, takeTurns));
      await meter(desk, used.polls, () =>
        each(
          range(pollsPerRound).flatMap(() => chats),
          poll,
        ),
      );
    }
  }

  const table = {};
  for (const { turns, desk, used, chats } of subjects) {
    await meter(desk, used.wholes, () => each(chats, readWhole));
    await checkBooks(desk);
    const cpuMsOf = (kind) => used[kind].cpuMs / used[kind].count;
    table[`${turns} turns`] = {
      turnCpuMs: cpuMsOf("turns"),
      pollCpuMs: cpuMsOf("polls"),
      loadCpuMs: cpuMsOf("loads"),
      wholeCpuMs: cpuMsOf("wholes"),
    };
  }
  return table;
}

/** Returns how many requests were made. */
async function each(chats, request) {
  let requests = 0;
  for (const chat of chats) requests += await request(chat);
  return requests;
}

/** Asks for what is new, as a widget with no live feed does. */
async function poll(chat) {
  const { messages } = await chat.request("GET", `?after=${chat.events + 1_000}`);
  if (messages.length > 0) throw new Error("a poll with nothing new gave messages");
  return 1;
}

/** As a widget does when its page is loaded. */
async function readWhole(chat) {
  await chat.request("GET", "");
  return 1;
}
