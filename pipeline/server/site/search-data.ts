/** What a static site's script searches in. Concepts are known by their positions. */
export interface SearchData {
  apis: [path: string, id: string, name: string, description: string, concepts: number[]][];
  /** By concept: its labels, the preferred one first, and all that is above it. */
  labels: string[][];
  above: number[][];
  stopStems: string[];
}

export const RESULTS_ON_A_PAGE = 50;

/** The links from one page of a list to the others. */
export function pagerLinks(page: number, last: number): { text: string; to?: number }[] {
  const steps = { First: 1, Previous: page - 1, [`Page ${page} of ${last}`]: undefined, Next: page + 1, Last: last };
  const all = Object.entries(steps).map(([text, to]) => ({ text, to }));
  return last > 1 ? all.filter(({ to }) => to === undefined || (to !== page && to >= 1 && to <= last)) : [];
}
