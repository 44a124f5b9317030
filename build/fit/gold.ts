import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ScoredPair } from "#pipeline/learner/ontology.js";
import { packageFile } from "#pipeline/package-files.js";
import { type Edge, Hierarchy } from "#pipeline/taxonomy/hierarchy.js";
import { termKey } from "#pipeline/text/term-key.js";

/** Right answers about tags. Of two judged tags, one is above the other only if `above` leads from it to the other. */
export interface Gold {
  labels: string[];
  /** Each judged tag's term key, and that of the synonym which stands for it in `above`. */
  judged: Map<string, string>;
  above(key: string): ReadonlySet<string>;
}

export const OWN_LABELS = packageFile("build/labels/broader-tags.txt");

const linesOf = (path: string): string[] =>
  readFileSync(path, "utf8")
    .split(/\r?\n/)
    .filter((line) => line.trim());

/** A file in the form of OWN_LABELS, or a folder with tags.txt and gold.tsv. */
export function readGold(path: string): Gold {
  const judged = new Map<string, string>();
  const pairs: Edge[] = [];
  const labels: string[] = [];
  const isFolder = statSync(path).isDirectory();
  if (isFolder) {
    labels.push(...linesOf(join(path, "tags.txt")));
    for (const key of labels.map(termKey)) judged.set(key, key);
    for (const row of linesOf(join(path, "gold.tsv")).slice(1)) {
      const [child, parent, relation] = row.split("\t").map(termKey);
      if (relation === "same") judged.set(child, judged.get(parent) ?? parent);
      else pairs.push({ child, parent });
    }
  } else {
    for (const line of linesOf(path).filter((text) => !text.startsWith("#"))) {
      const [names, parents] = line.split(": ");
      labels.push(names.split(" = ")[0]);
      const keys = names.split(" = ").map(termKey);
      for (const key of keys) judged.set(key, keys[0]);
      for (const parent of parents?.split(", ") ?? []) pairs.push({ child: keys[0], parent: termKey(parent) });
    }
  }
  const standIn = (key: string): string => {
    if (!judged.has(key)) throw new Error(`${path}: "${key}" is in a pair, but is not listed as a tag.`);
    return judged.get(key) as string;
  };
  const hierarchy = new Hierarchy(
    pairs.map(({ child, parent }) => ({ child: standIn(child), parent: standIn(parent) })),
  );
  // gold.tsv lists every acceptable pair, and chaining two of them can give one that is not.
  const above = new Map(
    [...judged.values()].map((key) => [key, isFolder ? new Set(hierarchy.parents(key)) : hierarchy.ancestors(key)]),
  );
  return { labels, judged, above: (key) => above.get(key) ?? new Set() };
}

export interface TreeScore {
  precision: number;
  coverage: number;
  f: number;
}

/** The gold's verdicts on the concepts of one catalogue. */
export class Judge {
  private readonly keys = new Map<string, string>();

  constructor(
    private readonly gold: Gold,
    concepts: { iri: string; labels: string[] }[],
  ) {
    for (const { iri, labels } of concepts) {
      const key = labels.map((label) => gold.judged.get(termKey(label))).find(Boolean);
      if (key) this.keys.set(iri, key);
    }
  }

  knows(concept: string): boolean {
    return this.keys.has(concept);
  }

  /** Undefined unless both are judged. A synonym is as good as a parent. */
  verdict(child: string, parent: string): boolean | undefined {
    const [lower, upper] = [this.keys.get(child), this.keys.get(parent)];
    return lower && upper ? lower === upper || this.gold.above(lower).has(upper) : undefined;
  }

  /** An edge runs from a judged tag to its nearest judged ancestor. Coverage is of the tags that have a right one here. */
  score(edges: Pick<ScoredPair, "child" | "parent">[]): TreeScore {
    const hierarchy = new Hierarchy(edges);
    const verdicts = [...this.keys.keys()].flatMap((child) => {
      const parent = [...hierarchy.ancestors(child)].find((above) => this.knows(above));
      return parent ? [this.verdict(child, parent)] : [];
    });
    const present = new Set(this.keys.values());
    const placeable = [...this.keys.values()].filter((key) =>
      [...this.gold.above(key)].some((other) => present.has(other)),
    );
    const right = verdicts.filter(Boolean).length;
    const [precision, coverage] = [right / (verdicts.length || 1), right / (placeable.length || 1)];
    return { precision, coverage, f: (2 * precision * coverage) / (precision + coverage || 1) };
  }
}
