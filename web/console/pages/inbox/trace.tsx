import type { Answer } from "../../../api-types.ts";
import { useLoad } from "../../lib/data.ts";
import { dollars, duration, number, preciseClock } from "../../lib/format.ts";
import type { Step } from "../../lib/types.ts";
import { Icon, type IconName } from "../../parts/icon.tsx";
import { Chip, Totals } from "../../parts/layout.tsx";
import { When } from "../../parts/states.tsx";
import { t, wordFor } from "../../words/index.ts";

const FOLDED_CHARS = 180;

const ICONS: Record<Step["kind"], IconName> = {
  note: "dot",
  message: "message",
  model: "spark",
  gate: "shield",
  tool: "tool",
  plan: "plan",
  proposal: "file",
  effect: "check",
  handoff: "person",
};

export function Trace({ id }: { id: string }) {
  const trace = useLoad<Answer<"GET /v1/admin/conversations/{id}/trace">>(`/conversations/${id}/trace`);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="scrolling trace" aria-label={t.inbox.tabs.trace} tabIndex={0}>
      <When loaded={trace}>
        {({ steps }) => (
          <>
            <Totals of={totalsOf(steps)} />
            <ol class="timeline">
              {steps.map((step, index) => (
                <Line key={index} step={step} />
              ))}
            </ol>
          </>
        )}
      </When>
    </section>
  );
}

function totalsOf(steps: Step[]): [name: string, value: string][] {
  const calls = steps.filter(({ kind }) => kind === "model");
  const sum = (of: (step: Step) => number | null | undefined) =>
    calls.reduce((total, step) => total + (of(step) ?? 0), 0);
  return [
    [t.trace.calls, number(calls.length)],
    [t.trace.tokens, `${number(sum((it) => it.tokens?.input))} / ${number(sum((it) => it.tokens?.output))}`],
    [t.trace.cost, dollars(calls.some(({ usd }) => usd === null) ? null : sum((it) => it.usd))],
    [t.trace.time, duration(sum((it) => it.ms))],
    [t.trace.stops, number(steps.filter(wasStopped).length)],
  ];
}

/** An action whose outcome is unknown may have taken effect, so it must not read as stopped. */
function wasStopped({ step, stopped }: Step): boolean {
  return stopped && step !== "unknown";
}

function Line({ step }: { step: Step }) {
  const { kind, name = "", tokens, usd, ms } = step;
  const stopped = wasStopped(step);
  // An action need not return an output, and one that staff settled never has one.
  const lacksOutput = step.step === "committed" && step.detail === "null";
  const detail = lacksOutput ? "" : step.detail;
  const words = { ...t.speakers, ...t.trace.names, ...t.rules };
  const isOurWord = ["said", "granted", "closed", "corrected"].includes(step.step);
  const usage = tokens && [
    t.trace.usage(number(tokens.input), number(tokens.output)),
    tokens.cached > 0 && t.trace.cachedTokens(number(tokens.cached)),
    dollars(usd ?? null),
  ];
  const icon = step.step === "unknown" ? "alert" : ICONS[kind];
  const text = <p class={kind === "message" ? "said" : "said code"}>{detail}</p>;
  return (
    <li data-kind={kind} data-stopped={stopped ? "" : undefined}>
      <Icon name={stopped ? "close" : icon} />
      <div>
        <div class="row wrapped">
          <strong>{wordFor(t.trace.steps, step.step, step.label)}</strong>
          {name && <span>{isOurWord ? wordFor(words, name, name) : name}</span>}
          {step.agent && <Chip>{step.agent}</Chip>}
          {step.plan_step && <Chip>{t.trace.planStep(step.plan_step)}</Chip>}
          {step.cached && <Chip>{t.trace.cached}</Chip>}
          {stopped && <Chip tone="bad">{t.trace.stopped}</Chip>}
          <small class="end">{[ms && duration(ms), preciseClock(step.at)].filter(Boolean).join(" · ")}</small>
        </div>
        {usage && <small>{usage.filter(Boolean).join(" · ")}</small>}
        {detail.length > FOLDED_CHARS ? (
          <details>
            <summary class={kind === "message" ? "clipped" : "clipped code"}>{detail.slice(0, FOLDED_CHARS)}</summary>
            {text}
          </details>
        ) : (
          detail && text
        )}
      </div>
    </li>
  );
}
