/** A signal is shifted by its centre and scaled to about unit size, so that one learning rate suits all. */
interface StackInput {
  centre: number;
  scale: number;
  /** Its weight before anything is learnt: the classifier leads, other support adds a little, and rivals detract. */
  prior: number;
}

/** What is known about one tag for one text. A rival is the best of the text's other candidates. */
const WORD_SIGNALS = {
  /** From the tag's linear classifier. */
  margin: { centre: -0.7, scale: 2, prior: 0.8 },
  rivalMargin: { centre: 0.2, scale: 2, prior: -0.3 },
  /** The cosine to the tag's centroid. */
  profile: { centre: 0.1, scale: 8, prior: 0.3 },
  rivalProfile: { centre: 0.25, scale: 8, prior: -0.1 },
  /** The weighted share of the nearest APIs that have the tag, less those that it was refused for. */
  vote: { centre: 0, scale: 4, prior: 0.4 },
  /** The cosine to the nearest API that has it. */
  nearest: { centre: 0.1, scale: 4, prior: 0.2 },
  /** How often it goes with the text's likeliest other tags. */
  company: { centre: 0, scale: 6, prior: 0.2 },
  logMentions: { centre: 0, scale: 1, prior: 0.3 },
  /** 1 when the description opens with its label. */
  earliness: { centre: 0, scale: 2, prior: 0.3 },
  labelInText: { centre: 0, scale: 1, prior: 0.3 },
  labelInName: { centre: 0, scale: 2, prior: 0.3 },
  mentionPrecision: { centre: 0, scale: 4, prior: 0.2 },
  mentionRecall: { centre: 0.5, scale: 3, prior: -0.2 },
  logUses: { centre: 3, scale: 0.6, prior: 0 },
  /** Of the description, in words. */
  logLength: { centre: 3, scale: 1, prior: 0 },
};

const ALL_SIGNALS = {
  ...WORD_SIGNALS,
  /** By a sentence model, if there is one: see `SenseReading`. */
  senseFit: { centre: 0.1, scale: 6, prior: 0.3 },
  rivalSenseFit: { centre: 0.4, scale: 4, prior: -0.1 },
  senseToMean: { centre: 0.2, scale: 5, prior: 0.4 },
  rivalSenseToMean: { centre: 0.45, scale: 5, prior: -0.1 },
  senseToLabel: { centre: 0.1, scale: 6, prior: 0.3 },
};

/** Each signal's place in a row. */
export const SIGNAL = Object.fromEntries(Object.keys(ALL_SIGNALS).map((name, place) => [name, place])) as Record<
  keyof typeof ALL_SIGNALS,
  number
>;

const [BY_WORDS, WITH_SENSES] = [Object.values(WORD_SIGNALS), Object.values(ALL_SIGNALS)];

export const signalsOf = ({ senses }: { senses?: unknown }): StackInput[] => (senses ? WITH_SENSES : BY_WORDS);

export const PRIOR_INTERCEPT = -3.5;
