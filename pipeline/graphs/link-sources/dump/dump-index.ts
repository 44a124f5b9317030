import type { Quad } from "@rdfjs/types";
import { unique } from "../../../collections.js";
import { TagloomError } from "../../../errors.js";
import { nameKey, titleInIri } from "../../../linking/titles.js";
import { isIri } from "../../../rdf/iris.js";
import type { Triple } from "../../../rdf/triple.js";
import { PREFIXES } from "../../../rdf/vocabulary.js";
import { tidied } from "../dbpedia-triples.js";
import { isName, type LinkSource, TERMS } from "../source.js";
import { BlockFileWriter, readValues } from "./block-file.js";

// A DBpedia IRI spells its title, so each statement is filed under its subject's name with no join: a resource's
// label, abstract and redirect meet under one key even when they come in separate files.

/** Saved indexes refer to a predicate by its place here, so the list may only grow. */
const PREDICATES: string[] = [
  TERMS.label,
  TERMS.alias,
  TERMS.description,
  TERMS.redirect,
  TERMS.sense,
  TERMS.category,
  TERMS.type,
];
const TEXT_PREDICATES = 3;

const shorten = (iri: string): string => (iri.startsWith(PREFIXES.dbr) ? `/${iri.slice(PREFIXES.dbr.length)}` : iri);
const expand = (short: string): string => (short.startsWith("/") ? PREFIXES.dbr + short.slice(1) : short);
const keyOfResource = (iri: string): string => nameKey(titleInIri(iri) ?? "");

function encode({ subject, predicate, object, literal, language = "" }: Triple, title: string): string {
  const value = !literal ? shorten(object) : object === title ? "" : object;
  return `${shorten(subject)}\t${PREDICATES.indexOf(predicate)}\t${language}\t${value}`;
}

function decode(line: string): Triple {
  const [short, code, language, value] = line.split("\t");
  const [subject, predicate] = [expand(short), PREDICATES[Number(code)]];
  if (Number(code) >= TEXT_PREDICATES) return { subject, predicate, object: expand(value) };
  const object = value || (titleInIri(subject) ?? "");
  return { subject, predicate, object, literal: true, language: language || undefined };
}

export interface DumpCounts {
  /** Statements kept. */
  statements: number;
  labels: number;
  /** Lines left out. */
  malformed: number;
}

/** Writes all that linking can use of a dump to an index at `indexPath`, in memory that does not grow with the dump. */
export async function indexDump(dumpPaths: string[], indexPath: string, spillPath: string): Promise<DumpCounts> {
  const { readDump } = await import("./read-dump.js");
  const writer = new BlockFileWriter(spillPath);
  const counts = { statements: 0, labels: 0, malformed: 0 };
  try {
    const file = ({ subject, predicate, object }: Quad): void => {
      const literal = object.termType === "Literal";
      const language = literal ? object.language : undefined;
      const triple = tidied({
        subject: subject.value,
        predicate: predicate.value,
        object: object.value,
        literal,
        language,
      });
      if (!triple) return;
      const title = titleInIri(triple.subject) ?? "";
      const [key, line] = [nameKey(title), encode(triple, title)];
      writer.add(key, line);
      counts.statements++;
      if (!isName(triple)) return;
      counts.labels++;
      if (triple.object !== title && nameKey(triple.object) !== key) writer.add(nameKey(triple.object), line);
    };
    for (const path of dumpPaths) counts.malformed += await readDump(path, file);
    if (counts.statements === 0) {
      const kinds = "label, abstract, redirect, disambiguation, category or type";
      const advice = "Import another vocabulary with --as reference.";
      throw new TagloomError("input", `${dumpPaths.join(", ")} has no ${kinds} of a DBpedia resource. ${advice}`);
    }
    writer.save(indexPath);
    return counts;
  } finally {
    writer.close();
  }
}

export function dumpSource(indexPath: string): LinkSource {
  // IRIs are checked here, where they are few.
  const read = (keys: readonly string[]): Triple[] =>
    unique(readValues(indexPath, keys))
      .map(decode)
      .filter(({ subject, object, literal }) => isIri(subject) && (literal || isIri(object)));
  return {
    named(keys) {
      const wanted = new Set(keys);
      return read(keys).filter((triple) => isName(triple) && wanted.has(nameKey(triple.object)));
    },
    about(resources) {
      const wanted = new Set(resources);
      return read(resources.map(keyOfResource)).filter(({ subject }) => wanted.has(subject));
    },
  };
}
