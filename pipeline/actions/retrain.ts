import { TagloomError } from "../errors.js";
import { refreshView } from "../stages/runner/runner.js";
import type { Graphs } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import type { SettingChanges } from "../store/settings.js";
import { importInto } from "./import.js";
import type { ImportOptions, ImportReport } from "./imports/importer.js";
import { links } from "./links.js";
import { run } from "./run.js";
import { taxonomy } from "./taxonomy.js";
import { topics } from "./topics.js";

export interface RetrainOptions {
  /** Imported first, all or none, each in its own way. */
  imports?: (ImportOptions & { input: string })[];
  settings?: SettingChanges;
}

/** What a run did to one kind of thing, in phrases. */
export interface Change {
  subject: string;
  added: string[];
  removed: string[];
}

export interface RetrainReport {
  imports: Omit<ImportReport, "notes">[];
  /** Only the kinds of thing that changed. */
  changes: Change[];
  /** The imports' and the stages'. */
  notes: string[];
}

/** For each kind of thing, a phrase for each one by its identity. */
type Inventory = Record<string, Map<string, string>>;

async function inventoryOf(graphs: Graphs): Promise<Inventory> {
  const [concepts, merged, allLinks] = await Promise.all([taxonomy(graphs), topics(graphs), links(graphs)]);
  const labels = new Map(concepts.map(({ iri, label }) => [iri, label]));
  const edges = concepts.flatMap(({ iri, label, broader }) =>
    broader.map((parent) => [`${iri} ${parent}`, `${label} under ${labels.get(parent)}`] as const),
  );
  const members = merged.flatMap(({ concept, label, tags, tagIris }) =>
    tagIris.flatMap((tag, index) =>
      tag === concept ? [] : [[`${tag} ${concept}`, `${tags[index]} in ${label}`] as const],
    ),
  );
  const published = allLinks.filter((link) => link.published);
  return {
    Concepts: labels,
    Edges: new Map(edges),
    Topics: new Map(merged.map(({ concept, label }) => [concept, label])),
    "Tags in topics": new Map(members),
    Links: new Map(published.map((link) => [`${link.concept} ${link.target}`, `${link.label} to ${link.targetLabel}`])),
  };
}

const onlyIn = (these: Map<string, string> = new Map(), those: Map<string, string> = new Map()): string[] =>
  [...these].flatMap(([identity, phrase]) => (those.has(identity) ? [] : [phrase]));

function importAll(project: Project, imports: Required<RetrainOptions>["imports"]): Promise<ImportReport[]> {
  return project.change(
    async (draft) => {
      const reports: ImportReport[] = [];
      for (const { input, ...options } of imports) reports.push(...(await importInto(draft, [input], options)));
      const names = reports.map(({ kind, source }) => `${kind}:${source}`);
      const repeated = reports.find((_, index) => names.indexOf(names[index]) < index);
      if (repeated)
        throw new TagloomError("usage", `Two files would both be the source "${repeated.source}". Rename one.`);
      await refreshView(draft);
      return reports;
    },
    { creates: true },
  );
}

/** Like `run`, and tells what changed in the concepts, edges, topics and links. */
export async function retrain(
  project: Project,
  { imports = [], settings }: RetrainOptions = {},
): Promise<RetrainReport> {
  const before = project.exists() ? await inventoryOf(await project.read()) : {};
  const imported = imports.length ? await importAll(project, imports) : [];
  const { stages } = await run(project, { settings });
  const changes = Object.entries(await inventoryOf(await project.read())).map(([subject, now]) => ({
    subject,
    added: onlyIn(now, before[subject]),
    removed: onlyIn(before[subject], now),
  }));
  return {
    imports: imported.map(({ notes: _notes, ...counts }) => counts),
    changes: changes.filter(({ added, removed }) => added.length + removed.length > 0),
    notes: [...imported, ...stages].flatMap(({ notes }) => notes),
  };
}
