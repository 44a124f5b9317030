import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../../dist/collections.js";
import { packageFile } from "../../dist/package-files.js";

export const once = true;

const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

/** The parent of each concept: none, a bush, or fifteen long chains. */
const SHAPES = { flat: () => -1, bushy: (n) => Math.floor((n - 1) / 6), deep: (n) => n - 15 };

function thesaurus(size, parentOf, length = size) {
  const random = seededRandom(size);
  const word = () => Array.from({ length: 3 }, () => SYLLABLES[Math.floor(random() * SYLLABLES.length)]).join("");
  const lines = Array.from({ length }, (_, n) => {
    const broader = parentOf(n) < 0 ? "" : `; skos:broader :c${parentOf(n)}`;
    return `:c${n} a skos:Concept; skos:prefLabel "${word()} ${word()}"@en-GB${broader} .\n`;
  });
  return `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/t/> .\n${lines.join("")}`;
}

/** The example catalogue beside thesauri of two sizes, so that growth shows. */
export default async function (bench) {
  for (const [shape, parentOf] of Object.entries(SHAPES)) {
    for (const size of [4_500, 45_000]) {
      const name = `${shape}-${size}`;
      const time = (feature, ...words) =>
        bench.command(`${feature}, ${shape} thesaurus of ${size}`, [...words, "--project", name]);
      writeFileSync(join(bench.folder, `${name}.ttl`), thesaurus(size, parentOf));
      await time("import", "import", `${name}.ttl`, "--as", "ontology");
      await time("run", "run", packageFile("examples/public-apis.csv"));
      await time("accept", "accept", `https://example.org/t/c${size - 1}`, "https://example.org/t/c2");
      await time("export as RDF/XML", "export", "--ontology", "--out", `${name}.rdf`);
      writeFileSync(join(bench.folder, "tops.ttl"), thesaurus(size, parentOf, 15).replace("/t/", "/reference/"));
      await time("import of a reference", "import", "tops.ttl", "--as", "reference");
      await time("link", "link");
      await time("proposals", "proposals");
    }
  }
}
