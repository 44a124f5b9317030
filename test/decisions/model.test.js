import fc from "fast-check";
import { expect, test } from "vitest";
import { exportRdf } from "../../pipeline/actions/export.js";
import { changeFilter } from "../../pipeline/actions/public-view.js";
import { readGivenEdges } from "../../pipeline/graphs/edges.js";
import {
  decidePairs,
  edit,
  exportCatalogue,
  exportDecisions,
  exportOntology,
  importDecisions,
  importSources,
  publicView,
  search,
  select,
  status,
  taxonomy,
  undo,
} from "../../pipeline/index.js";
import { readTaggedCatalogue } from "../../pipeline/trained/tagged-catalogue.js";
import { workspace } from "../support/project.js";
import { APIS, after, ancestorsIn, EDITS, SPELLINGS, startingModel, WORDS } from "./model.js";

const CURATED = [
  ["Hotels", "Trains"],
  ["Trains", "Banks"],
];
const THESAURUS = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/> .
  ${CURATED.map(([child, parent]) => `:${child} skos:prefLabel "${child}" ; skos:broader :${parent} .`).join("\n")}
  :Banks skos:prefLabel "Banks" .`;

/** A user who does each step to a project and to the model. */
class User {
  respelt = new Set();
  earlier = [];
  hidden = new Set();
  weeks = 0;

  async start(thesaurus) {
    this.space = workspace({ references: false });
    this.project = this.space.project;
    this.file = `week${++this.weeks}.jsonl`;
    if (thesaurus) await this.loadThesaurus(thesaurus);
    await this.loadCatalogue();
  }

  loadThesaurus(text) {
    this.thesaurus = text;
    return importSources(this.project, [this.space.write("terms.ttl", text)], { as: "ontology" });
  }

  loadCatalogue() {
    const apis = APIS.map((api) => ({ ...api, tags: api.tags.map((word) => this.spelling(word)) }));
    return importSources(this.project, [this.space.write(this.file, apis)]);
  }

  spelling = (word) => (this.respelt.has(word) ? SPELLINGS[word] : word);
  name = (word) => this.model.names.get(word) ?? this.spelling(word);
  wordOf = (label) =>
    [...this.model.concepts].find((word) => {
      const name = this.model.names.get(word);
      return name ? label === name : label === word || label === SPELLINGS[word];
    }) ?? `unexpected ${label}`;

  async edit(step) {
    const [{ kind, api, name: label }, a, b] = [step, this.name(step.a), this.name(step.b)];
    const done = ["accept", "reject"].includes(kind)
      ? decidePairs(this.project, [{ child: a, parent: b, verdict: kind }])
      : edit(this.project, { edit: kind, concept: a, parent: b, into: b, label, api });
    const next = after(this.model, step);
    if (!next) return expect(done).rejects.toMatchObject({ name: "TagloomError" });
    await done;
    this.earlier.push(this.model);
    this.model = next;
  }

  async undo() {
    if (this.earlier.length === 0) return;
    await undo(this.project);
    this.model = this.earlier.pop();
  }

  respell({ word }) {
    if (!this.respelt.delete(word)) this.respelt.add(word);
    return this.loadCatalogue();
  }

  async travel() {
    const text = await exportDecisions(this.project);
    await this.start(this.thesaurus);
    await importDecisions(this.project, this.space.write("decisions.jsonl", text));
    [this.earlier, this.hidden] = [[], new Set()];
  }

  async reimportThesaurus() {
    if (!this.thesaurus) return;
    await this.loadThesaurus((await exportOntology(this.project)).text);
    this.earlier = [];
  }

  async hide({ a, api, byTag }) {
    const isBelow = (word) => word === a || ancestorsIn(this.model, word).includes(a);
    await changeFilter(this.project, { hide: [byTag ? `tag:${this.name(a)}` : `api:${api}`] });
    for (const [id, words] of this.model.themes) if (byTag ? [...words].some(isBelow) : id === api) this.hidden.add(id);
  }
}

const lines = (pairs) => [...new Set(pairs.map((pair) => pair.join(" ")))].sort();
const pairsOf = (byApi) => [...byApi].flatMap(([id, words]) => [...words].map((word) => [id, word]));

async function expectAgreement({ project, model, wordOf }) {
  const [entries, graphs] = [await taxonomy(project), await project.read()];
  const words = new Map(entries.map(({ iri, label }) => [iri, wordOf(label)]));
  const { apis, concepts, tagging } = await readTaggedCatalogue(graphs);
  const learnt = (byApi) => apis.flatMap(({ id }, at) => byApi[at].map((tag) => [id, wordOf(concepts.all[tag].label)]));
  const asked = async (pattern) =>
    (await select(project, `SELECT ?a ?b { ${pattern} }`)).map(({ a, b }) => [words.get(a) ?? a, words.get(b) ?? b]);
  const [edges, themes] = [lines(model.edges), lines(pairsOf(model.themes))];
  expect({
    concepts: [...words.values()].sort(),
    listedEdges: lines(entries.flatMap(({ iri, broader }) => broader.map((up) => [words.get(iri), words.get(up)]))),
    queriedEdges: lines(await asked("?a skos:broader ?b")),
    learnersEdges: lines((await readGivenEdges(graphs)).edges.map((e) => [words.get(e.child), words.get(e.parent)])),
    queriedThemes: lines(await asked("?api dct:identifier ?a ; dcat:theme ?b")),
    suggestersThemes: lines(learnt(tagging.tags)),
    suggestersRefusals: lines(learnt(tagging.rejected)),
  }).toEqual({
    concepts: [...model.concepts].sort(),
    listedEdges: edges,
    queriedEdges: edges,
    learnersEdges: edges,
    queriedThemes: themes,
    suggestersThemes: themes,
    suggestersRefusals: lines(pairsOf(model.untagged).filter(([id, word]) => !model.themes.get(id).has(word))),
  });
}

async function expectNothingHidden({ project, hidden }) {
  if (hidden.size === 0) return;
  // A rule that names nothing any more stops all publishing, which shows nothing either.
  const view = await publicView(project).catch((error) => expect(error.message).toContain("names nothing"));
  if (!view?.has?.("catalogue")) return;
  let text = JSON.stringify([await taxonomy(view), await search(view, "offers")]) + (await exportCatalogue(view));
  for await (const piece of exportRdf(view, { format: "nq" })) text += piece;
  for (const id of hidden) expect(text).not.toMatch(new RegExp(`${id}|zq${id.at(-1)}word`));
}

const step = fc.record({
  kind: fc.constantFrom(
    ...EDITS,
    ...EDITS,
    "undo",
    "undo",
    "respell",
    "respell",
    "travel",
    "reimportThesaurus",
    "hide",
  ),
  picks: fc.tuple(fc.nat(59), fc.nat(59)),
  api: fc.constantFrom(...APIS.map(({ id }) => id)),
  word: fc.constantFrom(...WORDS),
  byTag: fc.boolean(),
});

test("after any edits, undos, respellings, round trips and hiding, every reader agrees with the model", async () => {
  const steps = fc.array(step, { minLength: 10, maxLength: 16 });
  const property = fc.asyncProperty(fc.boolean(), steps, async (isCurated, sequence) => {
    const user = new User();
    user.model = startingModel(isCurated ? CURATED : []);
    await user.start(isCurated && THESAURUS);
    for (const [at, { picks, ...rest }] of sequence.entries()) {
      const standing = [...user.model.concepts];
      if (standing.length < 2) break;
      const [a, b] = picks.map((pick) => standing[pick % standing.length]);
      await user[EDITS.includes(rest.kind) ? "edit" : rest.kind]({ ...rest, a, b, name: `Name ${at}` });
      await expectAgreement(user);
    }
    await expectNothingHidden(user);
    expect((await status(user.project)).apis).toBe(APIS.length);
  });
  await fc.assert(property, { seed: 13, numRuns: Number(process.env.RUNS ?? 12), endOnFailure: true });
});
