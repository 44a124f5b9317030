import type { Term } from "@rdfjs/types";
import type { BgpPattern, Pattern, Query, Triple } from "sparqljs";
import { groupBy, unique } from "../../../collections.js";
import { matchesZeroLength } from "../paths.js";
import { group, isAggregated, select, variablesIn } from "../patterns.js";
import { nodesOf, operation, rewrite, type SyntaxNode } from "../syntax.js";
import { variable } from "../terms.js";

type Path = Triple["predicate"];

const HIDDEN = "tagloom_step_";

const bgp = (...triples: Triple[]): Pattern => ({ type: "bgp", triples });
const isFixed = ({ termType }: Term): boolean => termType === "NamedNode" || termType === "Literal";

/** Whether the path has an `a|b` that is outside every `*`, `+`, `?` and `!`, and so counts its routes. */
const branches = (path: Path): boolean =>
  "type" in path && (path.pathType === "|" || ("/^".includes(path.pathType) && (path.items as Path[]).some(branches)));

/** Whether a repeated row could change the answer. */
function countsRows(query: Query): boolean {
  const isSliced = (node: SyntaxNode) => node.limit !== undefined || node.offset !== undefined;
  const isSet = query.queryType === "ASK" || (query.queryType === "SELECT" && query.distinct);
  return !isSet || isAggregated(query) || nodesOf(query.where).some((node) => isSliced(node) || isAggregated(node));
}

/** A filter does not end a basic graph pattern: the triples on both sides of it share their blank nodes. */
function withFiltersLast(patterns: Pattern[]): Pattern[] {
  const kinds = groupBy(patterns, ({ type }) => type === "filter");
  const joined: Pattern[] = [];
  for (const pattern of kinds.get(false) ?? []) {
    const last = joined.at(-1);
    if (pattern.type === "bgp" && last?.type === "bgp")
      joined[joined.length - 1] = bgp(...last.triples, ...pattern.triples);
    else joined.push(pattern);
  }
  return [...joined, ...(kinds.get(true) ?? [])];
}

/**
 * Oxigraph gives one row where both sides of `a|b` match, and nothing for `<x> p* ?y` when x is in no triple. Such paths
 * are spelled out as in section 18.2.2.4 of SPARQL 1.1.
 */
export function withPathsSpelledOut(query: Query, isInGraph: (node: Term) => boolean): Query {
  const mustCount = countsRows(query);
  let steps = 0;

  function startsOutside({ subject, predicate, object }: Triple): boolean {
    const fixed = [subject, object].filter(isFixed);
    return fixed.length > 0 && matchesZeroLength(predicate) && !isInGraph(fixed[0]);
  }
  const needsRepair = (triple: Triple): boolean => (mustCount && branches(triple.predicate)) || startsOutside(triple);

  /** A node in no triple reaches only itself. */
  function withItself(triple: Triple): Pattern {
    const [node, other] = isFixed(triple.subject) ? [triple.subject, triple.object] : [triple.object, triple.subject];
    const itself: Pattern = isFixed(other)
      ? { type: "filter", expression: operation("sameterm", node, other) }
      : ({ type: "values", values: [{ [`?${other.value}`]: node }] } as Pattern);
    const unmatched: Pattern = { type: "filter", expression: operation("notexists", bgp(triple)) };
    return { type: "union", patterns: [bgp(triple), group([itself, unmatched])] };
  }

  function spelledOut(triple: Triple): Pattern[] {
    const { subject, predicate: path, object } = triple;
    if (!("type" in path) || !needsRepair(triple)) return [bgp(triple)];
    const items = path.items as Path[];
    const step = (from: Term, predicate: Path, to: Term) =>
      spelledOut({ subject: from, predicate, object: to } as Triple);
    if (path.pathType === "^") return step(object, items[0], subject);
    if (path.pathType === "|")
      return [{ type: "union", patterns: items.map((item) => group(step(subject, item, object))) }];
    if (path.pathType !== "/") return [withItself(triple)];
    const stops = [subject, ...items.slice(1).map(() => variable(HIDDEN + steps++)), object];
    return items.flatMap((item, index) => step(stops[index], item, stops[index + 1]));
  }

  function repaired({ triples }: BgpPattern): Pattern {
    // A blank node cannot span the branches of a union, so it becomes a variable, which a subquery hides.
    const named = (term: Term) =>
      term.termType === "BlankNode" ? variable(HIDDEN + Buffer.from(term.value).toString("hex")) : term;
    const patterns = triples.flatMap(({ subject, predicate, object }) =>
      spelledOut({ subject: named(subject), predicate, object: named(object) } as Triple),
    );
    const shown = unique(variablesIn(triples)).map((name) => `?${name}`);
    const hidesAny = variablesIn(patterns).some((name) => name.startsWith(HIDDEN));
    return group(hidesAny ? [select(patterns, shown.length > 0 ? shown : ["?_"])] : patterns);
  }

  const isFaulty = (node: SyntaxNode) => node.type === "bgp" && (node.triples as Triple[]).some(needsRepair);
  if (!nodesOf(query).some(isFaulty)) return query;
  const whole = rewrite(query, (node) => {
    const key = node.where ? "where" : "patterns";
    return node[key] && node.type !== "union" ? { ...node, [key]: withFiltersLast(node[key] as Pattern[]) } : node;
  });
  return rewrite(whole, (node) => (isFaulty(node) ? repaired(node as unknown as BgpPattern) : node));
}
