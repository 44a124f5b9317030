import type { BgpPattern, Query, Triple } from "sparqljs";
import { nodesOf } from "./syntax.js";

type Path = Triple["predicate"];

/** Whether the path matches a node with itself, as `p*` does. */
export function matchesZeroLength(path: Path): boolean {
  if (!("type" in path)) return false;
  const items = path.items as Path[];
  if (path.pathType === "*" || path.pathType === "?") return true;
  if (path.pathType === "!") return false;
  return path.pathType === "|" ? items.some(matchesZeroLength) : items.every(matchesZeroLength);
}

function predicatesOfPath(path: Path): (string | undefined)[] {
  if (!("type" in path)) return [path.termType === "NamedNode" ? path.value : undefined];
  return path.pathType === "!" ? [undefined] : (path.items as Path[]).flatMap(predicatesOfPath);
}

/** `?a p* ?b` on its own matches every node of the graph, whatever its predicates. */
function rangesOverAllNodes({ triples }: BgpPattern): boolean {
  const ends = ({ subject, object }: Triple) => [subject, object].map((term) => `${term.termType} ${term.value}`);
  const bound = new Set(triples.filter(({ predicate }) => !matchesZeroLength(predicate)).flatMap(ends));
  const isFree = (end: string) => /^(Variable|BlankNode) /.test(end) && !bound.has(end);
  return triples.some((triple) => matchesZeroLength(triple.predicate) && ends(triple).every(isFree));
}

/** The only predicates whose triples can change the query's answer, or undefined if any might. */
export function predicatesOf(query: Query): Set<string> | undefined {
  const patterns = nodesOf(query).filter(({ type }) => type === "bgp") as unknown as BgpPattern[];
  if (query.queryType === "DESCRIBE" || patterns.some(rangesOverAllNodes)) return undefined;
  const predicates = patterns.flatMap(({ triples }) => triples.flatMap(({ predicate }) => predicatesOfPath(predicate)));
  return predicates.includes(undefined) ? undefined : new Set(predicates as string[]);
}
