import { remembering } from "../collections.js";
import type { SyntaxWriter, TripleBatch } from "./formats.js";
import { formatObject, isBlank, type Triple } from "./triple.js";
import { RDF_TYPE, xsd } from "./vocabulary.js";

/** Readers take a bare 007 for 7 and 1.10 for 1.1, so only these go without quotes. */
const BARE = new Map([
  [xsd("integer"), /^(?:0|-?[1-9]\d*)$/],
  [xsd("boolean"), /^(?:true|false)$/],
]);

/** A node as Turtle has it, and the prefix that it then needs. */
type Name = { text: string; prefix?: string };

/** A table of prefixes, which many documents may share. */
export class Prefixes {
  readonly #byNamespace: Map<string, string>;
  readonly #pattern: RegExp;
  /** For predicates and datatypes, which are few. */
  readonly term = remembering((iri) => this.name(iri));

  constructor(
    readonly namespaces: Record<string, string>,
    /** A user's own, which are declared even where nothing uses them. */
    readonly own: object = {},
  ) {
    this.#byNamespace = new Map(Object.entries(namespaces).map(([prefix, namespace]) => [namespace, prefix]));
    const starts = [...this.#byNamespace.keys()].map((namespace) => namespace.replace(/[^\w/:#]/g, "\\$&"));
    this.#pattern = new RegExp(String.raw`^(${starts.join("|") || "(?!)"})(\w(?:\.?[\w-])*)$`);
  }

  name(node: string): Name {
    const match = this.#pattern.exec(node);
    if (!match) return { text: isBlank(node) ? node : `<${node}>` };
    const prefix = this.#byNamespace.get(match[1]);
    return { text: `${prefix}:${match[2]}`, prefix };
  }
}

/** Turtle, and TriG for batches that have a graph. n3's writer takes several times as long, which a site cannot spare. */
export class TurtleWriter implements SyntaxWriter {
  readonly #used = new Set<string>();
  #graph?: string;
  #subject?: string;
  #predicate?: string;

  constructor(private readonly prefixes: Prefixes) {}

  head(isLast: boolean): string {
    let text = "";
    const { namespaces, own } = this.prefixes;
    for (const prefix in namespaces)
      if (!isLast || this.#used.has(prefix) || Object.hasOwn(own, prefix))
        text += `@prefix ${prefix}: <${namespaces[prefix]}>.\n`;
    return text && `${text}\n`;
  }

  add({ triples, graph }: TripleBatch): string {
    let text = "";
    if (graph !== this.#graph && triples.length) {
      text = this.end() + (graph ? `${this.#use(this.prefixes.name(graph))} {\n` : "");
      [this.#graph, this.#subject] = [graph, undefined];
    }
    for (const triple of triples) {
      const { subject, predicate } = triple;
      if (subject !== this.#subject)
        text += `${this.#subject ? ".\n" : ""}${this.#use(this.prefixes.name(subject))} ${this.#verb(predicate)} `;
      else text += predicate === this.#predicate ? ", " : `;\n    ${this.#verb(predicate)} `;
      text += this.#object(triple);
      this.#subject = subject;
      this.#predicate = predicate;
    }
    return text;
  }

  end(): string {
    return this.#graph ? "\n}\n" : this.#subject ? ".\n" : "";
  }

  #use({ text, prefix }: Name): string {
    if (prefix !== undefined) this.#used.add(prefix);
    return text;
  }

  #verb(predicate: string): string {
    return predicate === RDF_TYPE ? "a" : this.#use(this.prefixes.term(predicate));
  }

  #object(triple: Triple): string {
    const { object, literal, datatype } = triple;
    if (!literal) return this.#use(this.prefixes.name(object));
    if (!datatype) return formatObject(triple);
    if (BARE.get(datatype)?.test(object)) return object;
    return `${formatObject({ object, literal })}^^${this.#use(this.prefixes.term(datatype))}`;
  }
}
