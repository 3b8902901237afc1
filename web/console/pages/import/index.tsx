import { useState } from "preact/hooks";
import { Icon } from "../../parts/icon.tsx";
import { Card, Download, Page } from "../../parts/layout.tsx";
import { Complaint } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { Job } from "./job.tsx";
import { useFilePick } from "./pick.ts";
import "../../styles/import.css";

export function Import() {
  const [file, setFile] = useState<File>();
  return (
    <Page title={t.pages.import} lead={t.import.lead}>
      {file ? <Job file={file} onFile={setFile} onEnd={() => setFile(undefined)} /> : <DropZone onFile={setFile} />}
      <Card title={t.import.export} lead={t.import.exportLead} tools={<Download path="/export">JSON</Download>} />
    </Page>
  );
}

function DropZone({ onFile }: { onFile(file: File): void }) {
  const [over, setOver] = useState(false);
  const { take, complaint } = useFilePick(onFile);

  return (
    <>
      <label
        class="drop"
        data-over={over ? "" : undefined}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          take(event.dataTransfer?.files);
        }}
      >
        <Icon name="upload" />
        <strong>{t.import.drop}</strong>
        <span>{t.import.formats}</span>
        <span class="button">{t.import.choose}</span>
        <input type="file" class="unseen" onChange={(event) => take(event.currentTarget.files)} />
      </label>
      <Complaint text={complaint} />
    </>
  );
}
