// The control for any setting or part of one, with its label, its hint and its fault.
import type { ComponentType } from "preact";
import { useId, useRef } from "preact/hooks";
import { Switch } from "../../../parts/form.tsx";
import { useDraft } from "../draft.ts";
import { type Kind, kindOf, orDefault } from "../schema.ts";
import { StatusesInput } from "../woocommerce/statuses.tsx";
import { wordsOf } from "../wording.ts";
import { Choice, Choices } from "./choices.tsx";
import { ListInput, MapInput, Section } from "./containers.tsx";
import { useFault } from "./fault.ts";
import { Hours, usualHours } from "./hours.tsx";
import { NumberInput } from "./number.tsx";
import type { ControlProps, InputProps } from "./props.ts";
import { Lines, LocalText, Text } from "./text.tsx";

const INPUTS: Record<Exclude<Kind, "switch">, ComponentType<InputProps>> = {
  amount: NumberInput,
  integer: NumberInput,
  number: NumberInput,
  text: Text,
  localText: LocalText,
  choice: Choice,
  choices: Choices,
  lines: Lines,
  list: ListInput,
  map: MapInput,
  section: Section,
  hours: Hours,
};

/** For the settings whose kind does not say enough. */
const INPUTS_BY_PATH: Record<string, ComponentType<InputProps>> = { "woocommerce.statuses": StatusesInput };

export function Control({ label: given, ...props }: ControlProps) {
  const { path, schema, onChange, isRequired } = props;
  const { label = path, hint } = given === undefined ? wordsOf(path) : { label: given, hint: undefined };
  const id = useId();
  const kind = kindOf(path, schema);
  const value = orDefault(props.value, schema);
  const fault = useFault(path, schema);
  const { saved, valueIn } = useDraft();
  /** A section that is switched off and on again gets back what it held. */
  const lastHeld = useRef(valueIn(saved.overrides, path));
  if (value) lastHeld.current = value;

  const isSection = kind === "section" || kind === "hours";
  const hasSwitch = kind === "switch" || (isSection && !isRequired);
  const Input = kind && kind !== "switch" && (value || !hasSwitch) ? (INPUTS_BY_PATH[path] ?? INPUTS[kind]) : undefined;
  const aria = { id, "aria-labelledby": `${id}-label`, "aria-describedby": `${id}-hint ${id}-fault` };
  function flip() {
    if (!isSection) return onChange(!value);
    onChange(value ? undefined : (lastHeld.current ?? (kind === "hours" ? usualHours() : {})));
  }

  return (
    <div class="control" data-kind={kind} data-path={path}>
      <div class="about">
        {hasSwitch ? (
          <Switch on={Boolean(value)} onFlip={flip} aria-describedby={aria["aria-describedby"]}>
            <span id={`${id}-label`}>{label}</span>
          </Switch>
        ) : (
          <label id={`${id}-label`} for={id}>
            {label}
          </label>
        )}
        <p id={`${id}-hint`} class="muted">
          {hint}
        </p>
      </div>
      {Input && (
        <Input {...props} value={value} label={label} aria={{ ...aria, "aria-invalid": fault ? true : undefined }} />
      )}
      <p id={`${id}-fault`} class="fault">
        {fault}
      </p>
    </div>
  );
}
