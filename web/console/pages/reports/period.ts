// Each section of the reports is given the period, and loads its own figures.
import type { Schemas } from "../../../api-types.ts";
import { withQuery } from "../../lib/api.ts";
import { type Loaded, useLoad } from "../../lib/data.ts";

export type Period = { days: number; utc_offset: number };
export type SectionProps = { period: Period };

export type Outcomes = Schemas["Outcomes"];
export type OutcomeFigures = Schemas["OutcomeFigures"];

export function periodOf(days: number): Period {
  return { days, utc_offset: -new Date().getTimezoneOffset() };
}

export function useReport<Data>(path: string, period: Period): Loaded<Data> {
  return useLoad<Data>(withQuery(path, period), { live: false });
}
