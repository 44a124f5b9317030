import querystring from "node:querystring";
import { isMinted, shortHash } from "../../rdf/iris.js";

/** What the site says of itself: the DCAT catalogue, the VoID dataset and the SPARQL service. */
const OWN_RESOURCES: readonly string[] = ["catalog", "dataset", "sparql"];

const OWN_NAMES = new Set([
  ...OWN_RESOURCES,
  ...[".well-known", "about", "apis", "assets", "concepts", "dumps", "graph-store", "index", "openapi", "page"],
  ...[
    "reconcile",
    "resource",
    "robots",
    "search",
    "sign-in",
    "sitemap",
    "topics",
    "v1",
    "vocabulary",
    "workbench",
    "404",
  ],
]);

/** Whether Tagloom has a use for a path's first segment. */
export function isTaken(path: string): boolean {
  const [first] = /^\.?[^/.]*/.exec(path) as RegExpExecArray;
  return first === "" || OWN_NAMES.has(first) || isMinted(`${first}/`, "");
}

/** Whether a path is safe as it is, in a URL and on any file system. */
const isPlainPath = (path: string): boolean => /^[a-z0-9_-]{1,200}(?:\/[a-z0-9_-]{1,200}){0,8}$/.test(path);

/** Where a resource's page is: at its IRI if that is the site's own, and otherwise under `resource/`. */
export function pathOf(iri: string, base: string): string {
  const rest = iri.slice(base.length);
  const isOwn = iri.startsWith(base) && (isMinted(iri, base) || OWN_RESOURCES.includes(rest) || !isTaken(rest));
  if (isOwn && isPlainPath(rest)) return rest;
  const words = (/[^/#:]*(?=[/#]*$)/.exec(iri.slice(-60))?.[0] ?? "").toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return `resource/${words}_${shortHash(iri)}`;
}

/** The way from a requested path back to the site's root. Relative links hold under any proxy and sub-path. */
export const rootOf = (path: string): string => "../".repeat(path.split("/").length - 2) || "./";

/** A request's path below the base. A proxy may or may not have taken the base's own path off. */
export function withoutPrefix(path: string, base: string): string {
  if (path === "/sparql/") return "/sparql";
  const prefix = querystring.unescape(base.slice(base.indexOf("/", "https://".length)));
  if (prefix === "/" || !path.startsWith(prefix)) return path;
  const rest = path.slice(prefix.length);
  // Under a base such as /api/, the path /api/maps/1 is one that has lost its prefix already.
  return isTaken(prefix.slice(1)) && !isTaken(rest) ? path : `/${rest}`;
}
