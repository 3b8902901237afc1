// What is measured, on whom, and the least ratio that Guichet aims for.
const PLAIN = { tools: 3, history: 0, http: true, streamed: false };

export const COLUMNS = {
  in_process: { ...PLAIN, http: false },
  in_process_1000_tools: { ...PLAIN, http: false, tools: 1_000 },
  http: PLAIN,
  streamed: { ...PLAIN, streamed: true },
  many_tools: { ...PLAIN, tools: 100 },
  long_history: { ...PLAIN, history: 1_000 },
};

export const TARGETS = {
  http: 1.8,
  streamed: 1.8,
  many_tools: 1.8,
  long_history: 1.4,
  calls: 1.6,
  tokens: 1.6,
  mix_plain_answers_calls: 2.5,
  mix_plain_answers_tokens: 2.5,
};

/** A ratio is taken against the fastest `peer`. Those that are `lent` our transport are not as their users get them. */
export const SUBJECTS = {
  floor: { file: "floor" },
  guichet: { file: "guichet" },
  "guichet+sdk-provider": { file: "guichet", sdk: true },
  ai: { file: "ai", peer: true },
  "ai-tuned": { file: "ai", peer: true, tuned: true },
  "openai-agents": { file: "openai-agents", peer: true },
  "ai-tuned+transport": { file: "ai", lent: true, tuned: true },
  "openai-agents+transport": { file: "openai-agents", lent: true },
};
