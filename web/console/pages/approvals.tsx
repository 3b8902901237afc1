import { usePages } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { href } from "../lib/route.ts";
import type { Approval } from "../lib/types.ts";
import { ApprovalCard } from "../parts/approval.tsx";
import { Download, Page, Tabs } from "../parts/layout.tsx";
import { Empty, List } from "../parts/states.tsx";
import { language, t } from "../words/index.ts";

export function Approvals({ path }: { path: string[] }) {
  const { isAdmin } = useDesk();
  const status = path[0] === "decided" ? "decided" : "waiting";
  const approvals = usePages<Approval>(`/approvals?status=${status}&locale=${language}&limit=20`);
  const { title, text } = t.approvals.empty[status];
  return (
    <Page
      title={t.pages.approvals}
      lead={t.approvals.lead}
      tools={isAdmin && status === "decided" && <Download path="/approvals.csv">{t.common.csv}</Download>}
    >
      <Tabs label={t.common.show} tabs={t.approvals.tabs} current={status} hrefOf={(tab) => href("approvals", tab)} />
      <List
        paged={approvals}
        class="stack"
        empty={
          <Empty icon="shield" title={title}>
            {text}
          </Empty>
        }
      >
        {(approval) => <ApprovalCard approval={approval} />}
      </List>
    </Page>
  );
}
