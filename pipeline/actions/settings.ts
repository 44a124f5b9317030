import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { keepHidden } from "../graphs/hidden.js";
import { bytesOf, editBytes } from "../rdf/bytes.js";
import { GraphWriter, lineEndOf } from "../rdf/graph-writer.js";
import { isMinted, MINTED_FOLDER } from "../rdf/iris.js";
import { hasRun, refreshView, runStages } from "../stages/runner/runner.js";
import type { Draft } from "../store/draft.js";
import type { Graphs } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import { changeSettings, hidingRule, type SettingChanges, type Settings } from "../store/settings.js";
import { SCHEME_SETTINGS } from "../taxonomy/scheme.js";
import { embedderOf } from "../trained/embeddings.js";

/** A graph with every minted IRI moved under another base, but for the `kept` ones. */
export async function rebased(
  graphs: Graphs,
  name: string,
  base: string,
  kept: ReadonlySet<string> = new Set(),
): Promise<GraphWriter> {
  const entry = graphs.manifest.graphs[name];
  const [from, to, lineEnd] = [graphs.base, base, lineEndOf(name)].map(bytesOf);
  const escaped = (text: string) => text.replace(/\W/g, "\\$&");
  const start = `<${escaped(from)}(?=${MINTED_FOLDER})`;
  // Changing the text is several times faster than parsing it. Within a literal, nothing starts or ends a line.
  const minted = new RegExp(
    `${start}(?:(?<![^\\n]<${escaped(from)})|(?=[^> ]*>${escaped(lineEnd)})(?<= <${escaped(from)}))`,
    "g",
  );
  const keptIris = new Set(Array.from(kept, bytesOf));
  const unlessKept = (found: string, at: number, text: string) =>
    keptIris.has(text.slice(at + 1, text.indexOf(">", at))) ? found : `<${to}`;
  const moved = (text: string) =>
    kept.size ? text.replace(minted, unlessKept) : text.replace(minted, `<${to.replaceAll("$", "$$$$")}`);
  const chunks = (await graphs.chunks(entry)).map((chunk) => editBytes(chunk, moved));
  return GraphWriter.of(name, chunks, entry.triples, entry.predicates);
}

/** The IRIs that imported vocabularies describe and that only look minted, since they lie under the base. */
export async function importedIris(graphs: Graphs): Promise<Set<string>> {
  const iris = new Set<string>();
  for (const kind of ["ontology", "reference"]) {
    await graphs.scan(kind, ({ subject }) => isMinted(subject, graphs.base) && iris.add(subject));
  }
  return iris;
}

export async function applySettings(draft: Draft, changes: SettingChanges): Promise<void> {
  const named = changes.embeddings;
  const embeddings = named && (named.startsWith(".") || existsSync(named)) ? resolve(named) : named;
  const settings = changeSettings(draft.graphs.settings, { ...changes, embeddings });
  // A rule that is taken back and given again starts afresh.
  if (changes.unhide) await keepHidden(draft, changes.unhide.map(hidingRule));
  const before = draft.graphs;
  draft.setSettings(settings);
  // A model that cannot be loaded is refused before it is remembered.
  if (settings.embeddings !== before.settings.embeddings) await embedderOf(draft.graphs)?.embed([""], { keep: false });
  if (settings.base === before.base) return;
  draft.drop("changes");
  const kept = await importedIris(before);
  for (const entry of before.entries()) {
    if (entry.attachment) continue;
    await draft.put(await rebased(before, entry.name, settings.base, kept), entry.audience, { details: entry.details });
  }
}

/** Settings that nothing is learned from, so that changing one never waits for a run. */
const NAMES_ONLY = new Set<string>(SCHEME_SETTINGS);

/** Changes what the project remembers, and creates the project if there is none. A new base rewrites every minted IRI. */
export function configure(project: Project, changes: SettingChanges): Promise<Settings> {
  return project.change(
    async (draft) => {
      await applySettings(draft, changes);
      const needsRun = Object.entries(changes).some(([key, value]) => value !== undefined && !NAMES_ONLY.has(key));
      await (needsRun && hasRun(draft.graphs) ? runStages(draft) : refreshView(draft));
      return draft.graphs.settings;
    },
    { creates: true },
  );
}
