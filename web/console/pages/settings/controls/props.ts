import type { Schema } from "../schema.ts";

export interface ControlProps {
  /** Down to this part of the setting, as in a fault: `saved_replies.2.name`. */
  path: string;
  schema: Schema;
  value: unknown;
  /** Undefined leaves it out. */
  onChange(value: unknown): void;
  /** In place of the one that its path has. */
  label?: string;
  /** A section that is required has no switch. */
  isRequired?: boolean;
}

export interface InputProps extends ControlProps {
  label: string;
  /** What ties the input, or the group of them, to its label, its hint and its fault. */
  aria: { id: string; "aria-labelledby": string; "aria-describedby": string; "aria-invalid"?: boolean };
}
