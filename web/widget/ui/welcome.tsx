import type { Said } from "../api.ts";
import type { Phrases } from "../language.ts";
import type { State } from "../state.ts";
import { modeOf, type Props } from "./common.ts";
import { Icon } from "./icon.tsx";

/** Beyond it, a greeting is set as a sentence and not as a headline. */
const HEADLINE_CHARS = 40;

export function Welcome({ chat, t, onPress }: Props & { onPress(starter: Said): void }) {
  const greeting = chat.state.settings?.greeting ?? t.hello;
  return (
    <div class="welcome">
      <h3 class={greeting.length > HEADLINE_CHARS ? "long" : undefined}>{greeting}</h3>
      {/* Whatever the shop's greeting, this says whether an AI answers. */}
      <p>{t.intro[modeOf(chat.state)]}</p>
      {startersOf(chat.state, t).map((starter, index) => (
        <button type="button" key={index} onClick={() => onPress(starter)}>
          {starter.label}
          <Icon name="next" />
        </button>
      ))}
    </div>
  );
}

export function startersOf({ settings }: State, { starters }: Phrases): Said[] {
  if (settings?.starters) return settings.starters.map((label) => ({ label }));
  const usual: Said[] = [
    { label: starters.products, choice: { kind: "products" } },
    { label: starters.track, choice: { kind: "track" } },
    { label: starters.problem, choice: { kind: "problem", text: starters.problem } },
  ];
  // Guided mode answers every choice, so a model is sent the words alone.
  return settings?.mode === "ai" ? usual.map(({ label }) => ({ label })) : usual;
}
