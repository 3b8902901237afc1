import { Page } from "../parts/layout.tsx";
import { t } from "../words/index.ts";

export function Products() {
  return <Page title={t.pages.products}>{null}</Page>;
}
