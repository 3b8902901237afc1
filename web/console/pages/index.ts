// The console's pages. To add one, write its file and its title, and list it here.
import type { ComponentType } from "preact";
import type { Overview } from "../lib/types.ts";
import type { IconName } from "../parts/icon.tsx";
import type { t } from "../words/index.ts";
import { Approvals } from "./approvals.tsx";
import { Customers } from "./customers.tsx";
import { Failures } from "./failures.tsx";
import { FairUse } from "./fair-use.tsx";
import { Help } from "./help/index.tsx";
import { Import } from "./import/index.tsx";
import { Inbox } from "./inbox/index.tsx";
import { Products } from "./products.tsx";
import { Rehearsal } from "./rehearsal/index.tsx";
import { Reports } from "./reports/index.tsx";
import { Settings } from "./settings/index.tsx";
import { Tasks } from "./tasks.tsx";

export interface PageEntry {
  /** The first part of its address. The page gets the rest as `path`. */
  name: keyof typeof t.pages;
  icon: IconName;
  view: ComponentType<{ path: string[] }>;
  /** On a phone, daily pages are in the bar at the bottom and the others in a menu at the top. */
  group: "daily" | "occasional";
  badge?(overview: Overview): number;
  adminsOnly?: boolean;
}

export const PAGES: [PageEntry, ...PageEntry[]] = [
  { name: "inbox", icon: "inbox", view: Inbox, group: "daily", badge: (it) => it.waiting.conversations },
  { name: "approvals", icon: "shield", view: Approvals, group: "daily", badge: (it) => it.waiting.approvals },
  { name: "tasks", icon: "tasks", view: Tasks, group: "daily", badge: (it) => it.waiting.tasks + it.waiting.intents },
  { name: "customers", icon: "people", view: Customers, group: "daily" },
  { name: "reports", icon: "chart", view: Reports, group: "daily" },
  { name: "products", icon: "box", view: Products, group: "occasional" },
  { name: "help", icon: "book", view: Help, group: "occasional", adminsOnly: true },
  { name: "rehearsal", icon: "play", view: Rehearsal, group: "occasional", adminsOnly: true },
  {
    name: "failures",
    icon: "alert",
    view: Failures,
    group: "occasional",
    badge: (it) => it.failed_jobs + it.failing_jobs,
    adminsOnly: true,
  },
  { name: "limits", icon: "flag", view: FairUse, group: "occasional", badge: (it) => it.share_alerts },
  { name: "import", icon: "upload", view: Import, group: "occasional", adminsOnly: true },
  { name: "settings", icon: "sliders", view: Settings, group: "occasional" },
];
