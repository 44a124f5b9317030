import { Cell, useCell } from "./cell.js";

export type ViewName = "review" | "documents" | "topics" | "catalogue" | "sparql" | "sources" | "changes";

/** A value that is undefined or empty stays out of the URL. */
type UrlParameters = Record<string, string | number | string[] | undefined>;

interface Route {
  view: string;
  parameters: URLSearchParams;
}

function currentRoute(): Route {
  const [, view, search] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) as RegExpExecArray;
  return { view, parameters: new URLSearchParams(search) };
}

const route = new Cell(currentRoute());
addEventListener("hashchange", () => route.set(currentRoute()));

export const useRoute = (): Route => useCell(route);

export function linkTo(view: ViewName, parameters: UrlParameters = {}): string {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => (value === "" ? [] : [[name, `${value}`]])),
  );
  return `#/${view}${pairs.length ? `?${new URLSearchParams(pairs)}` : ""}`;
}

/** The present URL with some parameters changed. */
export function linkWith(changes: UrlParameters): string {
  const { view, parameters } = route.value;
  const kept = Object.fromEntries([...parameters.keys()].map((name) => [name, parameters.getAll(name)]));
  return linkTo((view || "review") as ViewName, { ...kept, ...changes });
}

/** Changes parameters without a step in the history, as typing and sliders should. */
export function adjust(changes: UrlParameters): void {
  history.replaceState(null, "", linkWith(changes));
  route.set(currentRoute());
}

/** A parameter between 0 and 1. */
export function shareIn(parameters: URLSearchParams, name: string, otherwise: number): number {
  const value = Number.parseFloat(parameters.get(name) ?? "");
  return value >= 0 && value <= 1 ? value : otherwise;
}
