/** One measure of a (child, parent) pair that bears on whether the child belongs under the parent. */
export interface Signal {
  /** Unique among all sources, in kebab case: "tag-subsumption". */
  name: string;
  /** What a high value means, as a reviewer reads it: "most APIs with the child's tag also have the parent's". */
  meaning: string;
  /** Log-odds that one unit of the signal adds before any decision. Keep values within about [-3, 3]. */
  priorWeight: number;
  /** Standard deviation of that belief: how far decisions can move the weight. 1 when left out. */
  priorSpread?: number;
}

export interface CandidatePair {
  /** Concept IRIs. */
  child: string;
  parent: string;
  /** By signal name. A signal that is left out is 0. */
  values: Record<string, number>;
}

/**
 * What one source of evidence knows, as plain JSON so that it can be cached. Before the first decision, a pair's
 * log-odds are the intercept of the first source that offers it, plus weight times value over every source's signals.
 */
export interface EvidenceSource {
  name: string;
  /** Log-odds of a pair from this source when all its signals are 0. */
  intercept: number;
  /** How far decisions can move the intercept, as `priorSpread` says of a weight. 0.5 when left out. */
  interceptSpread?: number;
  signals: Signal[];
  /** A few dozen parents a child at most, never all pairs. */
  pairs: CandidatePair[];
}
