// One file's way in: a dry run, again after each answer, then the real import.
import { useEffect, useState } from "preact/hooks";
import { explain, isProblem } from "../../lib/api.ts";
import { fileSize, number } from "../../lib/format.ts";
import { changed } from "../../lib/live.ts";
import { type ImportProgress, type ImportReport, RECORDS } from "../../lib/types.ts";
import { Icon } from "../../parts/icon.tsx";
import { Complaint } from "../../parts/states.tsx";
import { t, wordFor } from "../../words/index.ts";
import { Options, Question, questionIn } from "./questions.tsx";
import { type Choices, upload } from "./upload.ts";

type Stage = { progress?: ImportProgress; report?: ImportReport; error?: unknown };

export function Job({ file, onEnd }: { file: File; onEnd(): void }) {
  const [choices, setChoices] = useState<Choices>({});
  const [{ progress, report, error }, setStage] = useState<Stage>({});

  async function send(next: Choices, dryRun: boolean) {
    setChoices(next);
    setStage({});
    try {
      setStage({ report: await upload(file, { ...next, dry_run: dryRun }, (progress) => setStage({ progress })) });
    } catch (error) {
      setStage({ error });
    }
    changed();
  }
  const preview = (more: Choices) => send({ ...choices, ...more }, true);
  useEffect(() => void preview({}), []);

  const isBusy = !report && !error;
  const isPublished = report?.dry_run === false;
  const changesRecords = report && RECORDS.some((kind) => report[kind].added + report[kind].updated > 0);
  const hasChanges = changesRecords || report?.replaced_currency !== undefined;
  const needsCurrency = report?.currency_assumed && !isPublished;
  const question = isProblem(error, "bad_input") ? questionIn(error.message) : undefined;
  const kinds = report?.files.map(({ kind }) => wordFor(t.import.kinds, kind)) ?? [];
  return (
    <section class="card job" aria-label={file.name}>
      <header class="row">
        <Icon name="file" />
        <div>
          <h2>{file.name}</h2>
          <small>{[fileSize(file.size), ...new Set(kinds), report?.currency].filter(Boolean).join(" · ")}</small>
        </div>
      </header>
      {isBusy && <Progress progress={progress} />}
      {error !== undefined && !question && <Complaint text={explain(error)} />}
      {question && <Question about={question} detail={explain(error)} onAnswer={preview} />}
      {needsCurrency && <Question about="currency" onAnswer={preview} />}
      {report && !needsCurrency && (
        <>
          <p class={`notice ${isPublished ? "good" : "info"}`} role="status">
            <Icon name={isPublished ? "check" : "search"} />
            {isPublished ? t.import.published : hasChanges ? t.import.preview : t.import.noChange}
          </p>
          <Counts report={report} />
        </>
      )}
      {!isPublished && <Options choices={choices} busy={isBusy} needed={question === "map"} onChange={preview} />}
      {!isBusy && (
        <div class="actions">
          <button type="button" class="button" onClick={onEnd}>
            {t.import.another}
          </button>
          {error !== undefined && !isProblem(error, "bad_input") && (
            <button type="button" class="button primary" onClick={() => preview({})}>
              {t.common.retry}
            </button>
          )}
          {hasChanges && !isPublished && !needsCurrency && (
            <button type="button" class="button primary" onClick={() => send(choices, false)}>
              {t.import.publish}
            </button>
          )}
        </div>
      )}
    </section>
  );
}

function Progress({ progress }: { progress: ImportProgress | undefined }) {
  const { records = 0, total } = progress ?? {};
  const text = total ? t.import.reading(number(records), number(total)) : t.import.checking(number(records));
  return (
    <label class="field">
      <span>{progress ? text : t.import.sending}</span>
      <progress key={Boolean(total)} {...(total ? { value: records, max: total } : {})} />
    </label>
  );
}

function Counts({ report }: { report: ImportReport }) {
  const columns = ["added", "updated", "unchanged"] as const;
  return (
    <>
      <table>
        <thead>
          <tr>
            <td />
            {columns.map((column) => (
              <th key={column}>{t.import.counts[column]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {RECORDS.filter((kind) => columns.some((column) => report[kind][column] > 0)).map((kind) => (
            <tr key={kind}>
              <th scope="row">{t.import.kinds[kind]}</th>
              {columns.map((column) => (
                <td key={column}>{number(report[kind][column])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {report.warnings.map((warning) => (
        <p key={warning} class="notice warn" lang="en">
          <Icon name="alert" />
          {warning}
        </p>
      ))}
    </>
  );
}
