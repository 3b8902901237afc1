import { API, SERVER } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { Icon } from "../../parts/icon.tsx";
import { Card } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";

export function Widget() {
  const { origins, sends_mail: sendsMail } = useDesk().overview;
  const words = t.settings.widget;
  return (
    <Card title={words.title} lead={words.lead} tools={<TryWidget />}>
      <code class="snippet">{`<script src="${SERVER}/widget.js" defer></script>`}</code>
      <p class="muted">{origins.length > 0 ? words.origins(origins.join(", ")) : words.noOrigins}</p>
      {!sendsMail && <p class="muted">{words.noMail}</p>}
    </Card>
  );
}

function TryWidget() {
  return (
    <a class="button" href={`${API}/widget-preview`} target="_blank" rel="noopener">
      <Icon name="message" />
      {t.settings.widget.preview}
    </a>
  );
}
