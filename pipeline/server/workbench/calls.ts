import { z } from "zod";
import { decide, undo } from "../../actions/decide.js";
import { decisions } from "../../actions/decisions.js";
import { dendrogram } from "../../actions/dendrogram.js";
import { documents, documentWithMentions } from "../../actions/documents.js";
import { edit } from "../../actions/edits.js";
import { topicEvaluation } from "../../actions/evaluate.js";
import { overview } from "../../actions/overview.js";
import { passagesOf } from "../../actions/passages.js";
import { type Preparation, prepare } from "../../actions/prepare.js";
import { savedQueries } from "../../actions/query.js";
import { search } from "../../actions/search.js";
import { similar } from "../../actions/similar.js";
import { sourcesOf } from "../../actions/sources.js";
import { suggest, suggestForApis } from "../../actions/suggest.js";
import { taxonomy } from "../../actions/taxonomy.js";
import { topics, topicsOfApi } from "../../actions/topics.js";
import { TagloomError } from "../../errors.js";
import { apiLabel, readTaggedApis, requireApi } from "../../graphs/apis.js";
import { readConcepts } from "../../graphs/concepts.js";
import { packageFile } from "../../package-files.js";
import { staleStages } from "../../stages/runner/runner.js";
import type { Graphs } from "../../store/graphs.js";
import type { Project } from "../../store/project.js";
import { inBackground, withoutUploadFolders } from "./background.js";
import { readOptions, ruling, sourceKind, wantedEdit } from "./inputs.js";
import { addressOf, type Jobs } from "./jobs.js";
import { QUEUES, type QueueName } from "./queue.js";
import type { Uploads } from "./uploads.js";

interface Bench {
  project: Project;
  jobs: Jobs;
  uploads: Uploads;
}

function call<Schema extends z.ZodType, Output>(
  schema: Schema,
  run: (input: z.output<Schema>, bench: Bench) => Output,
) {
  return { schema, run };
}

/** The project, once the slow first computation that an answer needs has been done off this thread. */
async function prepared(project: Project, name?: Preparation): Promise<Graphs> {
  const graphs = await project.read();
  if (name) await prepare(graphs, name, () => inBackground("prepare", [addressOf(project), name]));
  return graphs;
}

const QUEUE_NEEDS: Partial<Record<QueueName, Preparation>> = {
  proposed: "evidence",
  learned: "evidence",
  tags: "prospects",
};

const nothing = z.object({});
const count = z.int().min(1);
const aboutApi = z.object({ api: z.string() });
const aboutText = z.object({ text: z.string() });

/** All that the page can ask. Its views take their types from here. */
const CALLS = {
  status: call(nothing, async (_, { project, jobs }) => {
    const graphs = project.exists() ? await project.read() : undefined;
    const sources = graphs ? sourcesOf(graphs) : [];
    const isEmpty = sources.length === 0 && !graphs?.has("decisions");
    const isStale = graphs !== undefined && staleStages(graphs).length > 0;
    return { isEmpty, isStale, isRunning: jobs.isRunning, sources, topics: graphs?.settings.topics };
  }),
  overview: call(nothing, (_, { project }) => overview(project)),

  taxonomy: call(nothing, (_, { project }) => taxonomy(project)),
  queue: call(
    z.object({
      queue: z.enum(Object.keys(QUEUES) as QueueName[]),
      threshold: z.number().min(0).max(1),
      top: count.max(1000),
    }),
    async ({ queue, ...bounds }, { project }) => QUEUES[queue](await prepared(project, QUEUE_NEEDS[queue]), bounds),
  ),
  passages: call(z.object({ concept: z.string() }), async ({ concept }, { project }) => ({
    concept,
    passages: await passagesOf(project, concept),
  })),
  decisions: call(z.object({ limit: count }), async ({ limit }, { project }) => {
    const all = await decisions(project);
    return { total: all.length, latest: all.slice(-limit).reverse() };
  }),
  decide: call(z.object({ rulings: z.array(ruling).min(1) }), ({ rulings }, { project }) => decide(project, rulings)),
  edit: call(wantedEdit, (wanted, { project }) => edit(project, wanted)),
  undo: call(z.object({ ids: z.array(z.string()) }), ({ ids }, { project }) => undo(project, ids)),

  documents: call(z.object({ search: z.string(), limit: count }), (query, { project }) => documents(project, query)),
  document: call(z.object({ iri: z.string() }), ({ iri }, { project }) => documentWithMentions(project, iri)),

  topics: call(nothing, (_, { project }) => topics(project)),
  dendrogram: call(z.object({ top: count }), (options, { project }) => dendrogram(project, options)),
  comparison: call(nothing, async (_, { project }) => (await topicEvaluation(project)) ?? null),

  search: call(
    z.object({ query: z.string(), concepts: z.array(z.string()), offset: z.int(), limit: count }),
    async (options, { project }) => {
      const graphs = await project.read();
      const concepts = await readConcepts(graphs);
      const found = await search(graphs, { ...options, facets: 30 });
      return { ...found, filters: options.concepts.map((name) => ({ name, label: concepts.require(name).label })) };
    },
  ),
  api: call(aboutApi, async ({ api: name }, { project }) => {
    const graphs = await project.read();
    const [apis, concepts] = await Promise.all([readTaggedApis(graphs), readConcepts(graphs)]);
    const api = requireApi(apis, name);
    const tags = api.concepts.map((iri) => ({ iri, label: concepts.labelOf(iri) }));
    return { ...api, label: apiLabel(api), concepts: tags, topics: await topicsOfApi(graphs, api.iri) };
  }),
  similar: call(z.union([aboutApi, aboutText]), (to, { project }) => similar(project, to, { top: 8 })),
  suggest: call(z.union([aboutApi, aboutText]), async (to, { project }) => {
    const graphs = await prepared(project, "suggester");
    const rows =
      "api" in to ? await suggestForApis(graphs, { apis: [to.api] }) : await suggest(graphs, to.text, { top: 8 });
    return rows[0];
  }),
  savedQueries: call(nothing, () => savedQueries()),

  preview: call(z.object({ upload: z.string(), options: readOptions }), async ({ upload, options }, { uploads }) => {
    const preview = await inBackground("preview", [uploads.pathOf(upload), options]);
    return { ...preview, problem: preview.problem && withoutUploadFolders(preview.problem) };
  }),
  run: call(
    z.object({
      files: z.array(z.object({ upload: z.string(), as: sourceKind, options: readOptions })).default([]),
      withExample: z.boolean().optional(),
      topics: count.nullish(),
    }),
    ({ files, withExample, topics }, { jobs, uploads }) => {
      const imports = files.map(({ upload, as, options }) => ({ ...options, as, input: uploads.pathOf(upload) }));
      if (withExample) imports.push({ as: "catalogue", input: packageFile("examples/public-apis.csv") });
      jobs.start({ imports, settings: { topics } }, () =>
        Promise.all(files.map(({ upload }) => uploads.discard(upload))),
      );
    },
  ),
  job: call(z.object({ stepsSeen: z.int().optional() }), ({ stepsSeen }, { jobs }) => jobs.after(stepsSeen)),
  cancel: call(nothing, (_, { jobs }) => jobs.cancel()),
  remove: call(z.object({ name: z.string(), kind: sourceKind }), ({ name, kind }, { project }) =>
    inBackground("remove", [addressOf(project), name, kind]),
  ),
};

export type CallName = keyof typeof CALLS;
export type InputOf<Name extends CallName> = z.input<(typeof CALLS)[Name]["schema"]>;
export type OutputOf<Name extends CallName> = Awaited<ReturnType<(typeof CALLS)[Name]["run"]>>;

export interface Reply<Value> {
  value: Value;
  /** The project's revision once the call was done. */
  revision: number;
}

export async function answer(bench: Bench, name: string, input: unknown): Promise<Reply<unknown>> {
  if (!Object.hasOwn(CALLS, name)) throw new TagloomError("not-found", `The workbench has no call named "${name}".`);
  const { schema, run } = CALLS[name as CallName];
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new TagloomError("usage", z.prettifyError(parsed.error));
  const value = await run(parsed.data as never, bench);
  return { value, revision: bench.project.exists() ? (await bench.project.read()).manifest.revision : 0 };
}
