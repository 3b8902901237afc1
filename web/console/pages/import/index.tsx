import { useState } from "preact/hooks";
import { FileDrop } from "../../parts/file-drop.tsx";
import { Card, Download, Page } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";
import { Job } from "./job.tsx";
import { FILE_RULES } from "./upload.ts";
import "../../styles/import.css";

export function Import() {
  const [file, setFile] = useState<File>();
  return (
    <Page title={t.pages.import} lead={t.import.lead}>
      {file ? (
        <Job file={file} onFile={setFile} onEnd={() => setFile(undefined)} />
      ) : (
        <FileDrop title={t.import.drop} formats={t.import.formats} rules={FILE_RULES} onFile={setFile} />
      )}
      <Card title={t.import.export} lead={t.import.exportLead} tools={<Download path="/export">JSON</Download>} />
    </Page>
  );
}
