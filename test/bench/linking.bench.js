import { createWriteStream, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { seededRandom } from "../../dist/collections.js";
import { page } from "../support/dbpedia.js";

export const once = true;

const CONCEPTS = 500;
const SYLLABLES = "ba ce di fo gu han jel kim lor mun nat pes qui ros sut tan ver wil xo yan zel".split(" ");

/** Titles of two or three made-up words. */
function* titles(count) {
  const random = seededRandom(4);
  const some = (most, make) => Array.from({ length: 1 + Math.floor(random() * most) }, make);
  const word = () => some(3, () => SYLLABLES[Math.floor(random() * SYLLABLES.length)]).join("");
  for (let index = 0; index < count; index++) yield `A${word()}${word()} ${some(2, word).join(" ")}`;
}

function* dump(count) {
  let text = "";
  for (const title of titles(count)) {
    text += page(title);
    if (text.length < 1 << 20) continue;
    yield text;
    text = "";
  }
  yield text;
}

/** TAGLOOM_BENCH_LABELS sets the size of the larger dump. DBpedia's English labels are about 15,000,000. */
export default async function (bench) {
  const ontology = join(bench.folder, "concepts.ttl");
  const concept = (title, index) =>
    `<urn:bench:${index}> skos:prefLabel "${title}" ; skos:definition "A tool that keeps ${title} records online." .`;
  const prefix = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .";
  writeFileSync(ontology, [prefix, ...[...titles(CONCEPTS)].map(concept)].join("\n"));
  for (const labels of [85_000, Number(process.env.TAGLOOM_BENCH_LABELS ?? 1_000_000)]) {
    const file = join(bench.folder, `labels-${labels}.nt.gz`);
    await pipeline(dump(labels), createGzip({ level: 1 }), createWriteStream(file));
    const project = ["--project", join(bench.folder, `linking-${labels}`), "--no-references"];
    const size = `${labels.toLocaleString("en")} labels`;
    await bench.spawn(["import", ontology, "--as", "ontology", ...project]);
    await bench.command(`import --as dbpedia, ${size}`, ["import", file, "--as", "dbpedia", ...project]);
    await bench.command(`link ${CONCEPTS} concepts, ${size}`, ["link", ...project]);
  }
}
