import { compareText } from "../collections.js";
import { readApis } from "../graphs/apis.js";
import { readSpellings } from "../graphs/spellings.js";
import type { Graphs } from "../store/graphs.js";
import type { LikelySynonym } from "../taxonomy/spellings/group-spellings.js";
import { nearSynonyms } from "../taxonomy/spellings/near-synonyms.js";
import { apisWith, denseProfiles } from "../text/word-profiles.js";
import { embedderOf } from "./embeddings.js";
import { readWordSpace } from "./word-profiles.js";

/** Every pair is compared, and a merge of two rarer tags puts little right. */
const MOST_TAGS = 1500;

/** Reads "catalogue", "spellings" and the setting "embeddings". */
export async function findNearSynonyms(graphs: Graphs): Promise<LikelySynonym[]> {
  const [apis, { groups }] = await Promise.all([readApis(graphs), readSpellings(graphs)]);
  const nameOf = new Map(groups.flatMap(({ spellings }) => spellings.map((tag) => [tag, spellings[0]])));
  const names = groups.map(({ spellings }) => spellings[0]);
  const tagged = apisWith(
    names,
    apis.map(({ tags }) => tags.flatMap((tag) => nameOf.get(tag) ?? [])),
  );
  const compared = [...names.keys()]
    .sort((a, b) => tagged[b].length - tagged[a].length || compareText(names[a], names[b]))
    .slice(0, MOST_TAGS);
  const labels = compared.map((tag) => names[tag]);
  const meanings = await embedderOf(graphs)?.embed(labels);
  if (!meanings) return [];
  const uses = denseProfiles(
    (await readWordSpace(graphs)).apis,
    compared.map((tag) => tagged[tag]),
  );
  return nearSynonyms(labels, meanings, uses);
}
