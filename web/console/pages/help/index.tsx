import { useLoad } from "../../lib/data.ts";
import { Icon } from "../../parts/icon.tsx";
import { Page } from "../../parts/layout.tsx";
import { When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import "../../styles/help.css";
import { startPage } from "./draft.ts";
import { Editor } from "./editor.tsx";
import { SourcePages, WrittenPages } from "./pages.tsx";
import { TryQuestion } from "./try.tsx";
import type { Library } from "./types.ts";
import { Unanswered } from "./unanswered.tsx";

export function Help({ path: [id] }: { path: string[] }) {
  return id ? <Editor key={id} id={id} /> : <Overview />;
}

function Overview() {
  const library = useLoad<Library>("/help/pages");
  const write = (
    <button type="button" class="button primary" onClick={() => startPage({})}>
      <Icon name="plus" />
      {t.help.write}
    </button>
  );
  return (
    <Page title={t.pages.help} lead={t.help.lead} tools={write}>
      <When loaded={library}>
        {(data) => (
          <>
            {data.pages.length + data.sources.length > 0 && <TryQuestion />}
            <Unanswered />
            <WrittenPages library={data} />
            {data.sources.map((source) => (
              <SourcePages key={source.name} source={source} written={data.pages} />
            ))}
          </>
        )}
      </When>
    </Page>
  );
}
