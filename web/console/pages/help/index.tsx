import { Page } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";

export function Help() {
  return <Page title={t.pages.help}>{null}</Page>;
}
