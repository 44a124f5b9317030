import { obtain } from "../../collections.js";
import { spellingKey } from "../../decisions/concept-index.js";
import { readApis } from "../../graphs/apis.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readVocabulary } from "../../graphs/vocabularies.js";
import { labelSlug } from "../../rdf/iris.js";
import type { Triple } from "../../rdf/triple.js";
import { tl } from "../../rdf/vocabulary.js";
import type { Graphs } from "../../store/graphs.js";
import { formerSecretTags, readIsOwnExport } from "./secrets.js";

const TAG_TEXTS = [tl("tag"), tl("formerLabel")];

/**
 * An ontology may hold tags that only hidden APIs have, as the owner's own export does. Adds the IRIs that stand for
 * them to `secret`, and gives what the public gets in place of an ontology's triple. A curated concept keeps its name.
 */
export async function withoutSecretLabels(
  graphs: Graphs,
  secret: Set<string>,
): Promise<(triple: Triple) => Triple | undefined> {
  if (!graphs.has("ontology")) return (triple) => triple;
  const [apis, { terms, successors }] = await Promise.all([readApis(graphs), readVocabulary(graphs, "ontology")]);
  const tagsOf = (isHidden: boolean) =>
    new Set(apis.flatMap(({ iri, tags }) => (secret.has(iri) === isHidden ? tags : [])));
  const shown = tagsOf(false);
  const shownKeys = new Set(Array.from(shown, spellingKey));
  const former = (await formerSecretTags(graphs, secret)).flatMap(({ spellings }) => spellings);
  const secretTags = [...tagsOf(true), ...former].filter((tag) => !shownKeys.has(spellingKey(tag)));
  const [keys, slugs] = [spellingKey, labelSlug].map((keyOf) => new Set(secretTags.map((tag) => keyOf(tag))));
  const isSecret = (text: string) => keys.has(spellingKey(text));
  for (const iri of successors.keys()) if (slugs.has(iri.slice(iri.lastIndexOf("/") + 1))) secret.add(iri);

  const [concepts, isOwnExport] = await Promise.all([readConcepts(graphs), readIsOwnExport(graphs)]);
  /** By a concept or a label's node, and then by a text: what stands for that text, or "" for nothing. */
  const changes = new Map<string, Map<string, string>>();
  for (const { iri, labels } of terms) {
    const standIn = isOwnExport(iri) ? concepts.get(iri)?.tags.find((tag) => shown.has(tag)) : undefined;
    const names = labels.flatMap(({ text, role }) => (role === "preferred" ? text : []));
    for (const { text, statement } of labels) {
      if (!statement || !isSecret(text) || (names.includes(text) && !standIn)) continue;
      const node = statement.literal ? iri : statement.object;
      if (node !== iri && !names.includes(text)) secret.add(node);
      const own = obtain(changes, node, () => new Map());
      own.set(text, names.includes(text) ? standIn : "");
      if (names.includes(text)) own.set(standIn, "");
    }
  }
  return (triple) => {
    if (!triple.literal) return triple;
    if (TAG_TEXTS.includes(triple.predicate)) return isSecret(triple.object) ? undefined : triple;
    const object = changes.get(triple.subject)?.get(triple.object);
    return object === undefined ? triple : object ? { ...triple, object } : undefined;
  };
}
