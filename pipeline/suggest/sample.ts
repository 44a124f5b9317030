/** At most `most` of the items, spread evenly over them. */
export function evenSample<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  return Array.from({ length: most }, (_, step) => items[Math.floor((step * items.length) / most)]);
}
