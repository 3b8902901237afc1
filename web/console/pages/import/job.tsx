// One file's way in: a dry run, again after each answer, then the real import.
import { useEffect, useState } from "preact/hooks";
import { explain, isProblem } from "../../lib/api.ts";
import { fileSize, number } from "../../lib/format.ts";
import { changed } from "../../lib/live.ts";
import { type ImportProgress, type ImportReport, RECORDS } from "../../lib/types.ts";
import { FileButton } from "../../parts/file-drop.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Complaint, Warning } from "../../parts/states.tsx";
import { t, wordFor } from "../../words/index.ts";
import { Message } from "./message.tsx";
import { Options } from "./options.tsx";
import { Question, questionIn } from "./questions.tsx";
import { Samples } from "./samples.tsx";
import { type Choices, FILE_RULES, Refusal, StaleFile, upload } from "./upload.ts";

type Stage = { progress?: ImportProgress; report?: ImportReport; error?: unknown };

export function Job({ file, onFile, onEnd }: { file: File; onFile(file: File): void; onEnd(): void }) {
  const [choices, setChoices] = useState<Choices>({});
  const [{ progress, report, error }, setStage] = useState<Stage>({});
  const [hadChanged, setHadChanged] = useState(false);

  /** Without `previewed`, it is a dry run. */
  async function send(next: Choices, previewed?: ImportReport): Promise<void> {
    setChoices(next);
    setStage({});
    try {
      const asked = { ...next, dry_run: !previewed, sha256: previewed?.sha256 };
      setStage({ report: await upload(file, asked, (progress) => setStage({ progress })) });
    } catch (error) {
      if (factOf(error)?.code !== "file_changed") return setStage({ error });
      setHadChanged(true);
      await send(next);
    }
  }
  function preview(more: Choices) {
    setHadChanged(false);
    return send({ ...choices, ...more });
  }
  const publish = () => send(choices, report).then(changed);
  // A file that is chosen again keeps the answers that were given for it.
  useEffect(() => void preview({}), [file]);

  const isBusy = !report && !error;
  const isPublished = report?.dry_run === false;
  const changesRecords = report && RECORDS.some((kind) => report[kind].added + report[kind].updated > 0);
  const hasChanges = changesRecords || report?.replaced_currency !== undefined;
  const needsCurrency = report?.currency_assumed && !isPublished;
  const fact = factOf(error);
  const question = fact && questionIn(fact);
  const mayPass = error !== undefined && !fact && !(error instanceof StaleFile);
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
      {hadChanged && !isPublished && <Warning text={t.import.changed.previewed} />}
      {error !== undefined && !question && <Trouble error={error} />}
      {question && <Question about={question} fact={fact} onAnswer={preview} />}
      {needsCurrency && <Question about="currency" onAnswer={preview} />}
      {report && !needsCurrency && (
        <>
          <p class={`notice ${isPublished ? "good" : "info"}`} role="status">
            <Icon name={isPublished ? "check" : "search"} />
            {isPublished ? t.import.published : hasChanges ? t.import.preview : t.import.noChange}
          </p>
          <Counts report={report} />
          <Samples report={report} />
        </>
      )}
      {!isPublished && <Options choices={choices} busy={isBusy} needed={question === "map"} onChange={preview} />}
      {!isBusy && (
        <div class="actions">
          <button type="button" class="button" onClick={onEnd}>
            {t.import.another}
          </button>
          {error !== undefined && !mayPass && (
            <FileButton class="choose-again" label={t.import.changed.choose} rules={FILE_RULES} onFile={onFile} />
          )}
          {mayPass && (
            <button type="button" class="button primary" onClick={() => preview({})}>
              {t.common.retry}
            </button>
          )}
          {hasChanges && !isPublished && !needsCurrency && (
            <button type="button" class="button primary" onClick={publish}>
              {t.import.publish}
            </button>
          )}
        </div>
      )}
    </section>
  );
}

function factOf(error: unknown) {
  return error instanceof Refusal ? error.fact : undefined;
}

function Trouble({ error }: { error: unknown }) {
  const fact = factOf(error);
  if (error instanceof StaleFile) return <Complaint text={t.import.changed.ask} />;
  if (!fact) return <Complaint text={isProblem(error, "bad_input") ? t.import.refused : explain(error)} />;
  return (
    <div class="notice bad" role="alert">
      <Icon name="alert" />
      <Message fact={fact} />
    </div>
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
      {report.warning_facts.map((fact) => (
        <div key={JSON.stringify(fact)} class="notice warn">
          <Icon name="alert" />
          <Message fact={fact} />
        </div>
      ))}
    </>
  );
}
