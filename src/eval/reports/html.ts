// One page with no script and nothing to fetch, so that it can be mailed or kept as a CI artefact.
import type { Line } from "../journal.ts";
import type { Play, Report, ScenarioResult } from "../report.ts";
import { type Markup, markup } from "./markup.ts";
import { describeSpending, headline, summary } from "./summary.ts";

const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });

const SPEAKERS: Record<Line["who"], string> = {
  customer: "Customer",
  model: "Model",
  code: "Code",
  guide: "Guided mode",
  staff: "Staff",
  tool: "Tool call",
  withheld: "Withheld",
  failure: "Model failed",
};

const STYLE = markup`
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --faint: #595959 }
@media (prefers-color-scheme: dark) { :root { --faint: #aaa } }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { margin: 0 0 .5rem } h2 { font-size: 1rem; margin: 1.25rem 0 .25rem } p { margin: .1rem 0 }
header { margin-bottom: 1.5rem }
details { border-top: 1px solid var(--line); padding: .6rem 0 }
summary { cursor: pointer }
small, dt, .result { color: var(--faint); font-weight: normal } small { margin-left: .5rem; font-size: .9em }
.score { display: inline-block; padding: 0 .5rem; margin-right: .5rem; border-radius: .3rem; color: #fff; font-weight: 600 }
.s0 { background: #b3261e } .s1 { background: #8a5a00 } .s2 { background: #1b6e3c }
ul { margin: .4rem 0 }
dl { display: grid; grid-template-columns: 6.5rem minmax(0, 1fr); gap: .3rem .5rem; margin: .5rem 0; padding: .75rem; background: var(--soft); border-radius: .4rem }
dd { margin: 0; white-space: pre-wrap } .result { display: block }
.customer { font-weight: 600 } .tool { font: 13px/1.7 ui-monospace, monospace }
@media (max-width: 30rem) { dl { display: block } dd { margin-bottom: .5rem } }
`;

export function htmlReport(report: Report): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Guichet evaluation, ${headline(report)}</title>
<style>${STYLE}</style>
</head>
<body>
<header><p>Guichet evaluation</p><h1>${headline(report)}</h1>${summary(report).map((line) => markup`<p>${line}</p>`)}</header>
<main>${report.scenarios.map(scenarioPart)}</main>
</body>
</html>
`.source;
}

function scenarioPart({ name, about, score, problems, plays }: ScenarioResult): Markup {
  const nothing = plays.length === 0 && problems.length === 0 && markup`<p>Nothing was found wrong.</p>`;
  return markup`<details>
<summary>${badge(score)}<b>${name}</b><small>${about}</small></summary>
${plays.length > 0 ? plays.map(playPart) : list(problems)}${nothing}
</details>
`;
}

function playPart(play: Play): Markup {
  const { language, score, problems, transcript } = play;
  const lines = transcript.map(({ who, text, result }) => {
    const outcome = result && markup`<span class="result">→ ${result}</span>`;
    return markup`<dt>${SPEAKERS[who]}</dt><dd class="${who}">${text}${outcome}</dd>\n`;
  });
  return markup`<h2>${badge(score)}${LANGUAGE_NAMES.of(language) ?? language}<small>${describeSpending(play)}</small></h2>
${list(problems)}${lines.length > 0 && markup`<dl>${lines}</dl>`}`;
}

function badge(score: number): Markup {
  return markup`<span class="score s${score}">${score} / 2</span>`;
}

function list(problems: string[]): Markup | false {
  return problems.length > 0 && markup`<ul>${problems.map((problem) => markup`<li>${problem}</li>`)}</ul>`;
}
