import { Page } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";

export function Rehearsal() {
  return <Page title={t.pages.rehearsal}>{null}</Page>;
}
