import type { CataloguePlacement } from "../actions/placement.js";
import type { Suggestions } from "../actions/suggest.js";
import { labelList, twoPlaces } from "./advice-output.js";
import { count, number, table } from "./output.js";

/** From here on, about four in five are right. */
const SURE_SCORE = 0.7;
const TAGS_SHOWN = 3;
const CONCEPTS_SHOWN = 100;

function tableOf(rows: Suggestions[], heading: string, top = TAGS_SHOWN): string[] {
  const cells = rows.map(({ id, name, tags, reason }) => {
    const shown = tags
      .slice(0, top)
      .map(({ label, concept, score }) => `${label}${concept ? "" : " (new)"} ${twoPlaces(score)}`);
    return [name ?? id, reason ?? shown.join(", "), tags[0]?.words.join(", ")];
  });
  return table(["API", heading, "Because of"], cells);
}

export function describePlacement({ placed, unplaced, unused }: CataloguePlacement, top?: number): string[] {
  const all = [...placed, ...unplaced];
  if (all.length === 0)
    return ["No API is untagged. Give a description or --input FILE, or see what they lack with --all."];
  const surestFirst = placed.toSorted((a, b) => b.tags[0].score - a.tags[0].score);
  const sure = all.flatMap(({ tags }) => tags).filter(({ score }) => score >= SURE_SCORE).length;
  const more = unused.length > CONCEPTS_SHOWN ? ", … (`suggest --place --json` lists them all)" : "";
  const sections = [
    placed.length && tableOf(surestFirst, "Best concepts", top),
    unplaced.length && [
      `${count(unplaced.length, "API fits", "APIs fit")} no concept`,
      ...tableOf(unplaced, "Nearest", top),
    ],
    unused.length && [
      `No API fits ${count(unused.length, "concept")}: ${labelList(unused.slice(0, CONCEPTS_SHOWN))}${more}`,
    ],
    [
      `Placed ${number(placed.length)} of ${count(all.length, "API")}.`,
      sure
        ? `\`tagloom suggest --accept ${SURE_SCORE}\` accepts ${count(sure, "sure tag")} in one batch, which \`tagloom undo\` takes back.`
        : "`tagloom tag API CONCEPT` accepts one, and the others learn from it.",
    ],
  ];
  return sections.flatMap((lines) => (lines ? ["", ...lines] : [])).slice(1);
}
