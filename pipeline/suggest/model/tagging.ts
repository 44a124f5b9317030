/** Which API has which tag. APIs and tags are known by their positions. */
export interface Tagging {
  /** By tag: its spellings. */
  labels: string[][];
  /** By API. */
  tags: number[][];
  /** By API: the tags that a person said it must not have. */
  rejected: number[][];
}

/** By tag, the APIs that list it, in ascending order. */
export function apisByTag(tagsByApi: readonly (readonly number[])[], tagCount: number): number[][] {
  const apis = Array.from({ length: tagCount }, (): number[] => []);
  tagsByApi.forEach((tags, api) => {
    for (const tag of tags) apis[tag].push(api);
  });
  return apis;
}
