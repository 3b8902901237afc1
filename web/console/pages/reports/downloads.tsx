import { withQuery } from "../../lib/api.ts";
import { Card, Download } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";
import type { SectionProps } from "./period.ts";

export function Downloads({ period }: SectionProps) {
  const words = t.reports.downloads;
  return (
    <Card title={words.title} lead={words.lead}>
      <div class="row wrapped">
        <Download path={withQuery("/outcomes.csv", period)}>{words.outcomes}</Download>
        <Download path={withQuery("/conversation-outcomes.csv", period)}>{words.eachConversation}</Download>
        <Download path={withQuery("/ratings.csv", period)}>{words.ratings}</Download>
        <Download path={withQuery("/stats.csv", period)}>{words.daily}</Download>
        <Download path="/conversations.csv">{words.conversations}</Download>
      </div>
    </Card>
  );
}
