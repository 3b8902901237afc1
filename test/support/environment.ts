// No test may reach a real model or shop through a setting left in the shell.
for (const name of Object.keys(process.env)) {
  if (/^(GUICHET|ANTHROPIC|OPENAI|GOOGLE|GEMINI|OLLAMA|STRIPE|CLAUDE)_|^https?_proxy$/i.test(name))
    delete process.env[name];
}

// Nor may it find the meaning model that its developer has downloaded.
process.env.GUICHET_CACHE = "/nonexistent";
