import type { Affinity } from "./affinity.js";
import type { Family } from "./families.js";

/** Families that make one topic. The first one's top concept names it. */
export type Group = Family[];

export interface JoinRules {
  /** The words that a family accounts for, where 1 is the least that deserves a topic. */
  weightOf: (family: Family) => number;
  /** Puts families in the order of a group. */
  arrange: (families: Family[]) => Group;
  allows: (group: Group) => boolean;
}

/** As in Ward's method, but milder: else a few odd tags keep topics of their own while large subjects are joined. */
const LIGHT_FIRST = 1 / 3;
/** Puts every join of a group too light for a topic before all others. */
const TOO_LIGHT_FIRST = 1e6;

interface Cluster {
  group: Group;
  size: number;
  weight: number;
  /** The sum of the affinities between this cluster's tags and another's. */
  links: Map<Cluster, number>;
  nearest?: Cluster;
  closeness: number;
}

/** Average-linkage clustering down to `count` groups, or as near as the rules allow. */
export function joinFamilies(families: Family[], affinity: Affinity, count: number, rules: JoinRules): Group[] {
  const clusters = new Set(linkedClusters(families, affinity, rules));
  const joined = (first: Cluster, second: Cluster): Group => rules.arrange([...first.group, ...second.group]);
  for (const cluster of clusters) findNearest(cluster);

  while (clusters.size > count) {
    let closest: Cluster | undefined;
    for (const cluster of clusters) if (cluster.closeness > (closest?.closeness ?? 0)) closest = cluster;
    const pair = closest?.nearest
      ? [closest, closest.nearest]
      : smallestPair([...clusters], (first, second) => rules.allows(joined(first, second)));
    if (!pair) break;
    const [kept, gone] = pair.sort((a, b) => b.links.size - a.links.size);
    const group = joined(kept, gone);
    kept.links.delete(gone);
    gone.links.delete(kept);
    if (rules.allows(group)) {
      absorb(kept, gone, group);
      clusters.delete(gone);
    } else findNearest(gone);
    findNearest(kept);
  }
  return [...clusters].map(({ group }) => group);
}

function linkedClusters(families: Family[], affinity: Affinity, rules: JoinRules): Cluster[] {
  const clusterOf: Cluster[] = new Array(affinity.length);
  const clusters = families.map((family) => {
    const cluster: Cluster = {
      group: [family],
      size: family.tags.length,
      weight: rules.weightOf(family),
      links: new Map(),
      closeness: 0,
    };
    for (const tag of family.tags) clusterOf[tag] = cluster;
    return cluster;
  });
  affinity.forEach((neighbours, tag) => {
    for (const [other, strength] of neighbours) {
      if (clusterOf[other] !== clusterOf[tag]) addLink(clusterOf[tag], clusterOf[other], strength);
    }
  });
  return clusters;
}

function addLink(from: Cluster, to: Cluster, strength: number): void {
  from.links.set(to, (from.links.get(to) ?? 0) + strength);
}

function findNearest(cluster: Cluster): void {
  cluster.nearest = undefined;
  cluster.closeness = 0;
  for (const [other, strength] of cluster.links) {
    const urgency = Math.min(cluster.weight, other.weight) < 1 ? TOO_LIGHT_FIRST : 1;
    const closeness =
      (urgency * strength * (1 / cluster.weight + 1 / other.weight) ** LIGHT_FIRST) / (cluster.size * other.size);
    if (closeness <= cluster.closeness) continue;
    cluster.nearest = other;
    cluster.closeness = closeness;
  }
}

function absorb(kept: Cluster, gone: Cluster, group: Group): void {
  kept.group = group;
  kept.size += gone.size;
  kept.weight += gone.weight;
  for (const [other, strength] of gone.links) {
    other.links.delete(gone);
    addLink(kept, other, strength);
    addLink(other, kept, strength);
  }
  // The joined cluster is no closer to any other than the closer of its parts was, so the rest keep their nearest.
  for (const other of kept.links.keys()) if (other.nearest === kept || other.nearest === gone) findNearest(other);
}

/** When no evidence is left, joining the smallest does the least harm. */
function smallestPair(
  clusters: Cluster[],
  mayJoin: (first: Cluster, second: Cluster) => boolean,
): Cluster[] | undefined {
  clusters.sort((a, b) => a.size - b.size);
  for (let second = 1; second < clusters.length; second++) {
    const first = clusters.slice(0, second).find((cluster) => mayJoin(cluster, clusters[second]));
    if (first) return [first, clusters[second]];
  }
  return undefined;
}
