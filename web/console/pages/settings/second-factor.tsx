import { useState } from "preact/hooks";
import type { Answer } from "../../../api-types.ts";
import { api, isProblem } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { CodeField, CurrentPassword, explainConfirmation } from "../../parts/credentials.tsx";
import { Dialog } from "../../parts/dialog.tsx";
import type { Values } from "../../parts/form.tsx";
import { Chip } from "../../parts/layout.tsx";
import { QrCode } from "../../parts/qr-code.tsx";
import { Warning, When } from "../../parts/states.tsx";
import { toast } from "../../parts/toasts.tsx";
import { t } from "../../words/index.ts";
import "../../styles/accounts.css";

type Standing = Answer<"GET /v1/admin/session/second-factor">;
type Key = Answer<"POST /v1/admin/session/second-factor">;
type Codes = Answer<"POST /v1/admin/session/second-factor/confirm">;
/** Each starts by asking for the password. */
type Step = "setUp" | "renew" | "switchOff";

const PATH = "/session/second-factor";
const STEPS: Record<Standing["status"], Step[]> = {
  off: ["setUp"],
  on: ["renew", "switchOff"],
  unreadable: ["switchOff"],
};
const words = t.secondFactor;

const describe = (error: unknown) =>
  isProblem(error, "conflict") ? words.changedElsewhere : explainConfirmation(error);

export function SecondFactor() {
  const standing = useLoad<Standing>(PATH);
  const [asked, ask] = useState<Step>();
  const [key, showKey] = useState<Key>();
  const [codes, showCodes] = useState<Codes>();
  const acts: Record<Step, (values: Values) => Promise<void>> = {
    setUp: (values) => api<Key>("POST", PATH, values).then(showKey),
    renew: (values) => api<Codes>("POST", `${PATH}/recovery-codes`, values).then(showCodes),
    switchOff: (values) => api("POST", `${PATH}/switch-off`, values).then(() => toast(words.switchedOff)),
  };

  return (
    <div class="second-factor">
      <When loaded={standing}>{(it) => <Summary standing={it} onStep={ask} />}</When>
      {asked && (
        <Dialog
          title={words.steps[asked]}
          verb={asked === "switchOff" ? words.switchOff : words.next}
          danger={asked === "switchOff"}
          act={acts[asked]}
          describe={describe}
          onClose={() => ask(undefined)}
        >
          <p>{words.consequences[asked]}</p>
          <CurrentPassword name="password" />
        </Dialog>
      )}
      {key && !asked && <KeyDialog of={key} onConfirmed={showCodes} onClose={() => showKey(undefined)} />}
      {codes && !asked && !key && <CodesDialog codes={codes.recovery_codes} onClose={() => showCodes(undefined)} />}
    </div>
  );
}

function Summary({ standing, onStep }: { standing: Standing; onStep(step: Step): void }) {
  const { status, recovery_codes_left: codesLeft } = standing;
  return (
    <>
      <div class="row">
        <h3>{words.title}</h3>
        <Chip tone={status === "off" ? "plain" : "good"}>{status === "off" ? words.off : words.on}</Chip>
      </div>
      <p class="muted">{status === "off" ? words.lead : words.codesLeft(codesLeft)}</p>
      <Warning text={status === "unreadable" ? words.unreadable : undefined} />
      <div class="row wrapped">
        {STEPS[status].map((step) => (
          <button key={step} type="button" class="button" onClick={() => onStep(step)}>
            {words.steps[step]}
          </button>
        ))}
      </div>
    </>
  );
}

function KeyDialog({ of, onConfirmed, onClose }: { of: Key; onConfirmed(codes: Codes): void; onClose(): void }) {
  const confirm = (values: Values) => api<Codes>("POST", `${PATH}/confirm`, values).then(onConfirmed);
  return (
    <Dialog title={words.steps.setUp} verb={words.switchOn} act={confirm} describe={describe} onClose={onClose}>
      <p>{words.scan}</p>
      <QrCode text={of.uri} label={words.qrCode} />
      <code class="secret">{of.key.replace(/(.{4})(?=.)/g, "$1 ")}</code>
      <CodeField label={words.firstCode} isNumeric />
    </Dialog>
  );
}

function CodesDialog({ codes, onClose }: { codes: string[]; onClose(): void }) {
  const text = codes.join("\n");
  return (
    <Dialog title={words.recoveryCodes} verb={words.saved} onClose={onClose}>
      <p>{words.keepCodes}</p>
      <code class="secret recovery-codes">{text}</code>
      <a
        class="button"
        href={`data:text/plain,${encodeURIComponent(`${text}\n`)}`}
        download="guichet-recovery-codes.txt"
      >
        {words.download}
      </a>
    </Dialog>
  );
}
