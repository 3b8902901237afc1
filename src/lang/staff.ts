// Staff have a language of their own, whatever the customer writes in.
import { staff as en } from "./en/staff.ts";
import { staff as fr } from "./fr/staff.ts";
import type { Locale } from "./language.ts";

export type StaffPhrases = typeof en;

export const STAFF_PHRASES: Record<Locale, StaffPhrases> = { en, fr };
