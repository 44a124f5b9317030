import { TagloomError } from "../../errors.js";
import { readSource, readTaggedApis } from "../../graphs/apis.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readHierarchy } from "../../graphs/edges.js";
import type { Graphs } from "../../store/graphs.js";
import { labelKey } from "../../text/label-key.js";

/** What the filter names, by IRI. */
export interface Hidden {
  apis: Set<string>;
  concepts: Set<string>;
}

interface Match {
  apis: { iri: string }[];
  concepts?: string[];
}

/** Tags are also matched as typed, since an ignored tag has no concept. */
async function matchTag(graphs: Graphs, name: string): Promise<Match> {
  const [concepts, hierarchy] = await Promise.all([readConcepts(graphs), readHierarchy(graphs)]);
  const key = labelKey(name);
  const byIri = concepts.get(name);
  const named = concepts.all.filter(
    (concept) => concept === byIri || [concept.label, ...concept.altLabels].some((label) => labelKey(label) === key),
  );
  const branch = new Set(named.flatMap(({ iri }) => [iri, ...hierarchy.descendants(iri)]));
  const apis = await readTaggedApis(graphs);
  const spellings = new Set([...new Set(apis.flatMap(({ tags }) => tags))].filter((tag) => labelKey(tag) === key));
  return {
    apis: apis.filter(
      (api) => api.concepts.some((iri) => branch.has(iri)) || api.tags.some((tag) => spellings.has(tag)),
    ),
    concepts: [...branch],
  };
}

async function match(graphs: Graphs, rule: string): Promise<Match> {
  const name = rule.slice(rule.indexOf(":") + 1);
  if (rule.startsWith("tag:")) return matchTag(graphs, name);
  if (rule.startsWith("source:")) return { apis: await readSource(graphs, name) };
  return { apis: (await readTaggedApis(graphs)).filter((api) => [api.iri, api.id, api.name].includes(name)) };
}

/** A rule that names nothing is refused: what it was meant to hide may be there under another name. */
export async function hiddenBy(graphs: Graphs, rules: readonly string[]): Promise<Hidden> {
  const hidden: Hidden = { apis: new Set(), concepts: new Set() };
  for (const rule of rules) {
    const { apis, concepts = [] } = await match(graphs, rule);
    if (apis.length + concepts.length === 0) {
      const remedy = "Correct it or, if the project remembers it, take it back with --unhide.";
      throw new TagloomError("project", `The filter rule "${rule}" names nothing, so nothing is published. ${remedy}`);
    }
    for (const { iri } of apis) hidden.apis.add(iri);
    for (const iri of concepts) hidden.concepts.add(iri);
  }
  return hidden;
}
