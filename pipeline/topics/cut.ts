import { groupBy } from "../collections.js";
import { addDenseRow, type DenseRows, denseRows, rowProduct } from "../maths/dense.js";

/** The tree of the tags that are trained on. A tag is the number of its SL-LDA topic. */
export interface TrainedTree {
  /** The nearest trained tag above each tag, if there is one. */
  parents: readonly (number | undefined)[];
  /** Whether a person has put the tag under that parent. The two are never parted. */
  isDecided: readonly boolean[];
  /** The tags that a person has said it is not under. No join puts it in a topic of that name. */
  rejected: readonly (readonly number[])[];
  /** The words that SL-LDA gives to each tag. */
  weights: ArrayLike<number>;
  profiles: DenseRows;
}

interface Group {
  name: number;
  tags: number[];
  weight: number;
}

/** A topic with more than this share of the tags swallows the catalogue, unless few topics were asked for. */
const LARGEST_SHARE = 0.2;

/** Grows as the square root, through the paper's 26 topics for 133 tags. */
const mostTopicsFor = (tagCount: number): number => Math.min(tagCount, Math.round(26 * Math.sqrt(tagCount / 133)));

/** For each tag, the tag that names its topic. A topic is a branch, unless that gives too few or too many. */
export function cutTopics(tree: TrainedTree, topics?: number, keepsApart = false): number[] {
  const tagCount = tree.parents.length;
  const most = topics ?? mostTopicsFor(tagCount);
  const mostTags = Math.max(LARGEST_SHARE * tagCount, (2 * tagCount) / most, 5);
  const groups = join(split(tree, topics ?? 0, mostTags), tree, keepsApart ? tagCount : most, mostTags);
  const names: number[] = new Array(tagCount);
  for (const { name, tags } of groups) for (const tag of tags) names[tag] = name;
  return names;
}

/** Takes the heaviest limb off the largest branch, while there are too few or one is too large. */
function split({ parents, isDecided, weights }: TrainedTree, least: number, mostTags: number): Group[] {
  const children = groupBy(parents.keys(), (tag) => parents[tag]);
  const limbOf = (name: number): Group => {
    const tags = [name];
    for (const tag of tags) for (const child of children.get(tag) ?? []) tags.push(child);
    return { name, tags, weight: tags.reduce((sum, tag) => sum + weights[tag], 1) };
  };
  const loose = (tag: number): number[] =>
    (children.get(tag) ?? []).flatMap((child) => (isDecided[child] ? loose(child) : child));
  const opened = (group: Group) => ({ ...group, limbs: loose(group.name).map(limbOf).sort(byWeight) });

  const groups = (children.get(undefined) ?? []).map(limbOf).map(opened);
  for (;;) {
    const [largest] = groups.filter(({ limbs }) => limbs.length > 0).sort((a, b) => b.tags.length - a.tags.length);
    if (!largest || (largest.tags.length <= mostTags && groups.length >= least)) return groups;
    const limb = largest.limbs.pop() as Group;
    const gone = new Set(limb.tags);
    largest.tags = largest.tags.filter((tag) => !gone.has(tag));
    largest.weight -= limb.weight - 1;
    groups.push(opened(limb));
  }
}

const byWeight = (a: Group, b: Group): number => a.weight - b.weight || b.name - a.name;

/** Gives the lightest group to the one most like it, while there are too many. */
function join(groups: Group[], { profiles, rejected }: TrainedTree, most: number, mostTags: number): Group[] {
  const sums = denseRows(profiles.height, profiles.width);
  for (const { name, tags } of groups) for (const tag of tags) addDenseRow(sums, name, profiles, tag);
  const waiting = [...groups];
  const staying: Group[] = [];
  while (waiting.length > 0 && waiting.length + staying.length > most) {
    const { name, tags, weight } = waiting.sort(byWeight).shift() as Group;
    const refused = new Set(tags.flatMap((tag) => rejected[tag]));
    let [host, best]: [Group | undefined, number] = [undefined, Number.NEGATIVE_INFINITY];
    for (const other of [...staying, ...waiting]) {
      const likeness = rowProduct(sums, name, sums, other.name) / (tags.length * other.tags.length);
      const fit = likeness - (tags.length + other.tags.length > mostTags ? 2 : 0);
      if (fit > best && !refused.has(other.name)) [host, best] = [other, fit];
    }
    if (host) {
      host.tags = host.tags.concat(tags);
      host.weight += weight;
      addDenseRow(sums, host.name, sums, name);
    } else staying.push({ name, tags, weight });
  }
  return [...staying, ...waiting];
}
