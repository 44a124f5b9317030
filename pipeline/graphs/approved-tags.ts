import { TAG_FORMS } from "../catalogue/writing/tag-forms.js";
import { obtain } from "../collections.js";
import { conceptsOf } from "../decisions/decision.js";
import type { Graphs } from "../store/graphs.js";
import { indexTags, type TagIndex, type TagTarget } from "../taxonomy/approved-tags.js";

/** Where there is a scheme, a tag is approved once a person has accepted something about it. Otherwise every concept is. */
async function tagTargets(graphs: Graphs): Promise<TagTarget[]> {
  const [{ readReplay }, { readConcepts }, { readVocabulary }, { plainConcept }] = await Promise.all([
    import("./replay.js"),
    import("./concepts.js"),
    import("./vocabularies.js"),
    import("../decisions/edited-concept.js"),
  ]);
  const { terms } = await readVocabulary(graphs, "ontology");
  // A public view has the concepts, but not the decisions that made them.
  const replay = graphs.has("decisions") ? await readReplay(graphs, { reviewedOnly: true }) : undefined;
  const names = new Map<string, string[]>();
  const addName = (iri: string, name: string): number => obtain(names, iri, () => []).push(name);
  for (const { iri, labels } of terms) {
    const current = replay?.editor.current(iri);
    const kept = labels.filter(({ text }) => !current || current.labels.some((label) => label.text === text));
    for (const { text } of kept) addName(current?.iri ?? iri, text);
  }
  for (const decision of replay?.decisions ?? []) {
    if (!replay || (decision.type !== "same" && decision.type !== "label")) continue;
    const iri = replay.iriOf(decision.concept);
    const other = decision.type === "same" ? decision.into.label : decision.label;
    if (decision.verdict === "accept") for (const name of [decision.concept.label, other]) addName(iri, name);
    else if (decision.type === "label") names.set(iri, names.get(iri)?.filter((name) => name !== other) ?? []);
  }
  const concepts = replay
    ? [...replay.editor.concepts.values()]
        .filter(({ successor }) => !successor)
        .map((each) => ({ ...each, ...plainConcept(each) }))
    : (await readConcepts(graphs)).all
        .filter(({ origin }) => origin !== "machine")
        .map((each) => ({ ...each, dropped: false, admitted: false }));
  // What a person accepted stays approved where no source has it, as in a checkout without the catalogue.
  const absent = [...(replay?.orphans ?? [])].flatMap((decision) =>
    decision.verdict === "accept" ? conceptsOf(decision) : [],
  );
  const remembered = new Map(absent.flatMap((name) => (replay?.editor.find(name) ? [] : [[name.iri, name.label]])));
  const named = concepts.map(({ iri, label, tags, origin, dropped, admitted }): TagTarget => {
    const isWaiting = terms.length > 0 && origin === "tag" && !admitted;
    const standing = dropped ? "dropped" : isWaiting ? "waiting" : "approved";
    return { iri, label, tags, standing, sureNames: names.get(iri) ?? [] };
  });
  return [
    ...named,
    ...Array.from(
      remembered,
      ([iri, label]): TagTarget => ({ iri, label, tags: [], standing: "approved", sureNames: [] }),
    ),
  ];
}

/** What each tag stands for, by what people decided. It is cached on disk, so that checking a file loads little else. */
export function readTagIndex(graphs: Graphs): Promise<TagIndex> {
  const reads = ["catalogue", "spellings", "ontology", "decisions", "concepts"];
  const formsOf = (label: string): string[] => Object.values(TAG_FORMS).flatMap((form) => form(label) ?? []);
  return graphs.remember("tag-index", { reads, persist: true }, async (inputs) =>
    indexTags(await tagTargets(inputs), formsOf),
  );
}
