import { type ComponentChildren, type ComponentType, Fragment } from "preact";
import { useLoad } from "../../lib/data.ts";
import { useDesk } from "../../lib/desk.ts";
import { href } from "../../lib/route.ts";
import { Page, Tabs } from "../../parts/layout.tsx";
import { When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { Account } from "./account.tsx";
import { Model } from "./assistant.tsx";
import { DraftContext, type Settings as Saved, useNewDraft } from "./draft.ts";
import { Elsewhere } from "./elsewhere.tsx";
import { Fields } from "./fields.tsx";
import { History } from "./history.tsx";
import { Check } from "./review/check.tsx";
import { Review } from "./review/index.tsx";
import { SaveBar } from "./save-bar.tsx";
import { Team } from "./team.tsx";
import { Widget } from "./widget.tsx";
import { WooCommerce } from "./woocommerce/index.tsx";
import "../../styles/settings.css";

/** What a sub-page shows above, below or around its settings. */
type SubPage = {
  Above?: ComponentType;
  Below?: ComponentType;
  Around?: ComponentType<{ children: ComponentChildren }>;
};

const SUB_PAGES: Record<string, SubPage> = {
  shop: { Below: Elsewhere },
  policy: { Below: Check },
  hours: {},
  widget: { Above: Widget },
  woocommerce: { Around: WooCommerce },
  replies: {},
  assistant: { Above: Model },
  team: { Above: Team },
  account: { Above: Account },
  history: { Above: History },
  review: { Above: Review },
};

export function Settings({ path: [asked = ""] }: { path: string[] }) {
  const { isAdmin } = useDesk();
  const page = Object.hasOwn(SUB_PAGES, asked) ? asked : "shop";
  return (
    <Page title={t.pages.settings} lead={isAdmin ? t.settings.lead : undefined}>
      {isAdmin ? <ForAdmins page={page} /> : <Account />}
    </Page>
  );
}

function ForAdmins({ page }: { page: string }) {
  const loaded = useLoad<Saved>("/settings", { live: false });
  return (
    <div class="settings">
      <Tabs label={t.settings.menu} tabs={t.settings.tabs} current={page} hrefOf={(key) => href("settings", key)} />
      <When loaded={loaded}>{(settings) => <Editor loaded={settings} page={page} />}</When>
    </div>
  );
}

function Editor({ loaded, page }: { loaded: Saved; page: string }) {
  const draft = useNewDraft(loaded);
  const { Above, Below, Around = Fragment } = SUB_PAGES[page] ?? {};
  return (
    <DraftContext.Provider value={draft}>
      {Above && <Above />}
      <Around>
        <Fields page={page} />
      </Around>
      {Below && <Below />}
      <SaveBar page={page} />
    </DraftContext.Provider>
  );
}
