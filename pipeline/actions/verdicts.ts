import { displayName, readText } from "../catalogue/input-files.js";
import type { IsAKind, LinkRelation, Ruling, Verdict } from "../decisions/decision.js";
import { isOutline } from "../decisions/outline-text.js";
import { TagloomError } from "../errors.js";
import { PREFIXES } from "../rdf/vocabulary.js";
import type { Project } from "../store/project.js";
import { atPlaces, type Batch, type DecideOptions, type DecideReport, inBatch } from "./batch.js";
import { decideOutline } from "./decide-outline.js";
import { withProposedRelations } from "./links.js";

/** A verdict on a pair, as people type it. */
export interface PairVerdict {
  child: string;
  parent: string;
  verdict: Verdict;
  /** A kind of is-a, "same", "label", "tag", or a link's relation. */
  kind?: string;
}

const IS_A_KINDS = new Map<string, IsAKind>([
  ...(["kind-of", "subclass"] as const).map((word) => [word, "kind-of"] as const),
  ...(["instance-of", "instance"] as const).map((word) => [word, "instance-of"] as const),
  ...(["broader", "part-of", "attribute-of"] as const).map((word) => [word, "broader"] as const),
]);
const RELATIONS = ["close", "exact", "broad"];

function expanded(name: string): string {
  const [, prefix, rest] = /^(dbr|dbo|schema):(\S+)$/.exec(name) ?? [];
  return prefix ? PREFIXES[prefix as keyof typeof PREFIXES] + rest : name.replace(/^<(.*)>$/, "$1");
}

/** A parent that is an IRI outside the taxonomy makes it a verdict on a link. */
function rulingOf({ child, parent, verdict, kind }: PairVerdict, { names, draft }: Batch): Ruling {
  const target = expanded(parent);
  const isElsewhere =
    /^(https?:\/\/|urn:)/.test(target) && !target.startsWith(`${draft.graphs.base}concept/`) && !names.find(target);
  if (kind === undefined ? isElsewhere : RELATIONS.includes(kind)) {
    return { type: "link", verdict, concept: names.require(child).iri, target, relation: kind as LinkRelation };
  }
  if (kind === "same") return { type: "same", verdict, concept: child, into: parent };
  if (kind === "label") return { type: "label", verdict, concept: parent, label: child };
  if (kind === "tag") return { type: "tag", verdict, api: child, concept: parent };
  if (kind === undefined || IS_A_KINDS.has(kind))
    return { type: "is-a", verdict, child, parent, kind: IS_A_KINDS.get(kind ?? "") };
  throw new TagloomError(
    "usage",
    `The kind must be kind-of, instance-of, broader, same, label, tag, close, exact or broad, not "${kind}".`,
  );
}

/** Records verdicts on pairs, all or none. */
export function decidePairs(
  project: Project,
  pairs: readonly PairVerdict[],
  options: DecideOptions = {},
): Promise<DecideReport> {
  return inBatch(project, options, async (batch) => {
    const rulings = atPlaces(pairs, options.places, (pair) => rulingOf(pair, batch));
    atPlaces(await withProposedRelations(batch.draft.graphs, rulings), options.places, (ruling) => batch.add(ruling));
  });
}

/** A spreadsheet quotes a cell that holds a quote. */
const unquoted = (cell: string): string => /^"(.*)"$/.exec(cell.trim())?.[1].replaceAll('""', '"') ?? cell.trim();

/** Records an edited outline, or rows of child, parent, verdict and an optional kind, separated by tabs. All or none. */
export async function decideFile(
  project: Project,
  file: string,
  options: DecideOptions & { encoding?: string } = {},
): Promise<DecideReport> {
  const text = await readText(file, options.encoding);
  if (isOutline(text)) return decideOutline(project, text, { ...options, name: displayName(file) });
  const lines = text.split(/\r\n|[\r\n]/);
  const rows = lines.flatMap((line, index) =>
    line.trim() ? [{ line, place: `${displayName(file)}, line ${index + 1}` }] : [],
  );
  const places = rows.map(({ place }) => place);
  const pairs = atPlaces(rows, places, ({ line }): PairVerdict => {
    const [child, parent, verdict, kind, ...rest] = line.split("\t").map(unquoted);
    if (!verdict || rest.some(Boolean)) {
      throw new TagloomError(
        "input",
        "A row needs a child, a parent, accept or reject, and at most a kind, separated by tabs.",
      );
    }
    return {
      child,
      parent,
      verdict: verdict.toLowerCase() as Verdict,
      kind: kind?.toLowerCase().replaceAll(" ", "-") || undefined,
    };
  });
  return decidePairs(project, pairs, { ...options, places });
}
