import { compareText, groupBy, tally, unique } from "../collections.js";
import { type Api, readApis } from "../graphs/apis.js";
import { readRegister, writeRegister, writeSpellings } from "../graphs/spellings.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import { assignIris, followRespellings, rememberUses, type SpellingGroup, successorsIn } from "../taxonomy/register.js";
import type { VocabularyTerm } from "../taxonomy/vocabulary.js";
import { labelKey } from "../text/label-key.js";
import type { Stage } from "./runner/stage.js";

/** The term that each label stands for. A preferred label outranks another; a label that stays ambiguous is left out. */
function unambiguousLabels(terms: VocabularyTerm[]): Map<string, string> {
  const uses = terms.flatMap(({ iri, labels }) => labels.map((label) => ({ iri, ...label })));
  const owners = new Map<string, string>();
  for (const sameKey of groupBy(uses, ({ text }) => labelKey(text)).values()) {
    const preferred = sameKey.filter(({ role }) => role === "preferred");
    const candidates = unique((preferred.length ? preferred : sameKey).map(({ iri }) => iri));
    if (candidates.length === 1) for (const { text } of sameKey) owners.set(text, candidates[0]);
  }
  return owners;
}

/** A tag that a file gives as an IRI is that concept, unless the ontology lacks the IRI and has the label. */
function statedConcepts(apis: Api[], terms: VocabularyTerm[], owners: Map<string, string>): Map<string, string> {
  const stated = apis.flatMap(({ tagStatements = [] }) =>
    tagStatements.flatMap(({ tag, iri }) => (iri ? { tag, iri } : [])),
  );
  if (stated.length === 0) return new Map();
  const [iris, keys] = [new Set(terms.map(({ iri }) => iri)), new Set([...owners.keys()].map(labelKey))];
  const usable = stated.filter(({ tag, iri }) => iris.has(iri) || !keys.has(labelKey(tag)));
  usable.sort((a, b) => +iris.has(a.iri) - +iris.has(b.iri) || compareText(b.iri, a.iri));
  return new Map(usable.map(({ tag, iri }) => [tag, iri]));
}

const stage: Stage = {
  name: "spellings",
  title: "Merging spellings",
  when: "every-change",
  reads: ["catalogue", "ontology"],
  settings: ["ignoreTags", "references"],
  writes: { spellings: "named" },
  keeps: { register: "named" },
  async compute({ graphs, output, note }) {
    const ignored = new Set(graphs.settings.ignoreTags.map(labelKey));
    const apis = await readApis(graphs);
    const uses = tally(apis.flatMap(({ tags }) => tags));
    if (uses.size === 0) return;

    const { groupSpellings } = await import("../taxonomy/spellings/group-spellings.js");
    const { readWordVectors } = await import("../trained/word-profiles.js");
    const { openWordNet } = await import("../taxonomy/references/wordnet.js");
    const { terms } = await readVocabulary(graphs, "ontology");
    const owners = unambiguousLabels(terms);
    const stated = statedConcepts(apis, terms, owners);
    for (const [tag, iri] of stated) owners.set(tag, iri);
    const knownLabels = [...groupBy(owners.keys(), (label) => owners.get(label)).values()];
    const wordNet = graphs.settings.references ? openWordNet() : undefined;
    const found = groupSpellings(apis, { knownLabels, vectors: await readWordVectors(graphs), wordNet });
    const unnamed: SpellingGroup[] = found.groups
      .filter((group) => !group.some((spelling) => ignored.has(labelKey(spelling))))
      .map((group) => ({
        spellings: group.filter((tag) => uses.has(tag)),
        iri: group.map((label) => owners.get(label)).find(Boolean),
      }))
      .filter(({ spellings }) => spellings.length > 0);

    const register = await readRegister(graphs);
    followRespellings(unnamed, register, apis, (both) => groupSpellings(both, { wordNet }).groups);
    const groups = assignIris(
      unnamed,
      register,
      graphs.base,
      new Set([...terms.map(({ iri }) => iri), ...stated.values()]),
    );
    rememberUses(register, groups, apis);
    writeRegister(output("register"), register);
    const kept = new Set(groups.flatMap((group) => group.spellings));
    const isIgnored = (tag: string) => uses.has(tag) && !kept.has(tag);
    const likelySynonyms = found.likelySynonyms.filter(
      ({ spelling, other }) => !isIgnored(spelling) && !isIgnored(other),
    );
    const spellings = { groups, successors: successorsIn(register, groups), likelySynonyms };
    writeSpellings(output("spellings"), spellings, graphs.base);
    if (terms.length) {
      const matched = unnamed.filter(({ iri }) => iri).length;
      note(`${matched} of ${groups.length} tags match a concept of the ontology.`);
    }
  },
};

export default stage;
