import type { Audit, Finding, FindingKind } from "../../actions/audit.js";
import { warnIfNoApis } from "../advice-output.js";
import { defineCommand } from "../command.js";
import { amount } from "../options.js";
import { count, number, progress, table } from "../output.js";

const KINDS: Record<FindingKind, { title: string; fix: string }> = {
  wrong: {
    title: "Tags that look wrong",
    fix: "`tagloom untag API TAG` takes one off, and `tagloom accept API TAG --kind tag` confirms it",
  },
  missing: {
    title: "Tags that look missing",
    fix: "`tagloom tag API TAG` adds one, and `tagloom reject API TAG --kind tag` declines it",
  },
  synonyms: { title: "Near-synonyms", fix: "`tagloom merge TAG INTO` joins two" },
  rare: { title: "Tags too rare to help", fix: "`tagloom merge TAG INTO` or `tagloom drop TAG`" },
  broad: { title: "Tags too broad to help", fix: "Give their APIs narrower tags, or `tagloom drop TAG`" },
};

function describeKind(kind: FindingKind, findings: Finding[], total: number): string[] {
  const other = findings.some(({ api }) => api) ? "API" : findings.some(({ into }) => into) ? "Into" : "";
  const rows = findings.map(({ gain, concept, api, into, reason }) => [
    gain.toFixed(gain < 1 ? 2 : 1),
    concept.label,
    ...(other ? [api?.name ?? api?.id ?? into?.label] : []),
    reason,
  ]);
  const shown = findings.length < total ? `${findings.length} of ` : "";
  const lines = [...table(["Gain", "Tag", ...(other ? [other] : []), "Why"], rows), KINDS[kind].fix];
  return [`${KINDS[kind].title} (${shown}${number(total)})`, ...lines.map((line) => `  ${line}`), ""];
}

function describeAudit({ counts, findings, untaggedApis }: Audit): string[] {
  const untagged = untaggedApis
    ? [`${count(untaggedApis, "API has", "APIs have")} no tag: see \`tagloom suggest\`.`]
    : [];
  if (findings.length === 0) return ["No tag looks amiss.", ...untagged];
  const kinds = new Set(findings.map(({ kind }) => kind));
  return [
    ...[...kinds].flatMap((kind) =>
      describeKind(
        kind,
        findings.filter((finding) => finding.kind === kind),
        counts[kind],
      ),
    ),
    "Gain is the number of taggings that a fix can be expected to put right.",
    ...untagged,
  ];
}

export default defineCommand({
  command: "audit",
  describe: "List tags that look wrong, missing, synonymous, too rare or too broad",
  options: (yargs) =>
    yargs.options({
      kind: {
        array: true,
        requiresArg: true,
        choices: Object.keys(KINDS) as FindingKind[],
        describe: "Only findings of this kind",
      },
      top: amount("The most of each kind (default 10)"),
    }),
  async run({ kind, top }, { project, show }) {
    const { audit } = await import("../../actions/audit.js");
    show(await audit(project, { kinds: kind, top, onProgress: progress }), describeAudit);
    await warnIfNoApis(project);
  },
});
