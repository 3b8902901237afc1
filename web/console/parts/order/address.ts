import type { StaffOrder } from "./types.ts";

export function addressLine(address: StaffOrder["address"]): string {
  const { line1, line2, postal_code, city, region, country } = address ?? {};
  const town = [postal_code, city].filter(Boolean).join(" ");
  return [line1, line2, town, region, country].filter(Boolean).join(", ");
}
