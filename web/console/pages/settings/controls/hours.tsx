// A week of opening hours. The setting writes a day as "09:00-12:30, 14:00-18:00".
import { Select } from "../../../parts/form.tsx";
import { Icon } from "../../../parts/icon.tsx";
import { t } from "../../../words/index.ts";
import { partOf, partsIn } from "../schema.ts";
import { wordsOf } from "../wording.ts";
import { Control } from "./control.tsx";
import { useFault } from "./fault.ts";
import type { ControlProps, InputProps } from "./props.ts";

const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const USUAL_DAY = "09:00-17:00";
const words = t.settings.hours;

type Span = [from: string, to: string];

export function usualHours() {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return { time_zone: timeZone, ...Object.fromEntries(DAYS.slice(0, 5).map((day) => [day, USUAL_DAY])) };
}

export function Hours({ path, schema, value, onChange, aria }: InputProps) {
  const hours = partsIn(value);
  const part = (key: string): ControlProps => ({
    path: `${path}.${key}`,
    schema: partOf(schema, key),
    value: hours[key],
    onChange: (changed) => onChange({ ...hours, [key]: changed }),
  });
  const zone = String(hours.time_zone);
  const zones = [...new Set([zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const zoneFault = useFault(`${path}.time_zone`, partOf(schema, "time_zone"));
  const [first, ...others] = DAYS.filter((day) => hours[day]);
  const copyFirst = () =>
    onChange({ ...hours, ...Object.fromEntries(others.map((day) => [day, hours[first ?? day]])) });

  return (
    <fieldset {...aria} class="parts">
      <Select
        label={wordsOf(`${path}.time_zone`).label}
        options={Object.fromEntries(zones.map((it) => [it, it.replaceAll("_", " ")]))}
        value={zone}
        onPick={part("time_zone").onChange}
      />
      <p class="fault">{zoneFault}</p>
      <div class="week">
        {DAYS.map((day) => (
          <Day key={day} {...part(day)} usual={String(hours[first ?? day] ?? USUAL_DAY)} />
        ))}
      </div>
      {first && others.some((day) => hours[day] !== hours[first]) && (
        <button type="button" class="link" onClick={copyFirst}>
          {words.copy(wordsOf(`${path}.${first}`).label)}
        </button>
      )}
      <Control {...part("closed")} />
    </fieldset>
  );
}

function Day({ path, schema, value, onChange, usual }: ControlProps & { usual: string }) {
  const { label, empty } = wordsOf(path);
  const fault = useFault(path, schema);
  const spans = typeof value === "string" ? spansIn(value) : [];
  const write = (changed: Span[]) => onChange(changed.map(textOf).join(", ") || undefined);
  return (
    <div class="day" data-path={path}>
      <label class="tick">
        <input type="checkbox" checked={spans.length > 0} onChange={() => onChange(value ? undefined : usual)} />
        {label}
      </label>
      <div class="spans">
        {spans.length === 0 && <span class="muted">{empty}</span>}
        {spans.map((span, index) => (
          <div key={index} class="row">
            {[words.from(label), words.to(label)].map((name, end) => (
              <input
                key={name}
                type="time"
                aria-label={name}
                aria-invalid={fault ? true : undefined}
                value={span[end]}
                onInput={({ currentTarget: { value: time } }) =>
                  write(spans.with(index, end ? [span[0], time] : [time, span[1]]))
                }
              />
            ))}
            <button
              type="button"
              class="button quiet"
              aria-label={index === 0 ? words.addSpan(label) : words.removeSpan(label)}
              onClick={() => write(index === 0 ? [...spans, ["", ""]] : spans.toSpliced(index, 1))}
            >
              <Icon name={index === 0 ? "plus" : "trash"} />
            </button>
          </div>
        ))}
        <p class="fault">{fault}</p>
      </div>
    </div>
  );
}

/** A time input wants two digits for the hour, and has no 24:00. */
function spansIn(day: string): Span[] {
  const forInput = (time = "") =>
    time
      .trim()
      .replace(/^(?=\d:)/, "0")
      .replace("24:00", "00:00");
  return day.split(",").map((span) => [forInput(span.split("-")[0]), forInput(span.split("-")[1])]);
}

function textOf([from, to]: Span): string {
  return `${from}-${to === "00:00" ? "24:00" : to}`;
}
