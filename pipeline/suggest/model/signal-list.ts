/** What is known about one tag for one text. A rival is the best of the text's other candidates. */
export interface TagFindings {
  /** From the tag's linear classifier. */
  margin: number;
  rivalMargin: number;
  /** The cosine to the tag's centroid. */
  profile: number;
  rivalProfile: number;
  /** The weighted share of the nearest APIs that have the tag, less those that it was refused for. */
  vote: number;
  /** The cosine to the nearest API that has it. */
  nearest: number;
  /** How often it goes with the text's likeliest other tags. */
  company: number;
  mentions: number;
  firstMention: number;
  labelInText: number;
  labelInName: number;
  mentionPrecision: number;
  mentionRecall: number;
  uses: number;
  /** In words. */
  length: number;
  /** By a sentence model, if there is one: see `SenseReading`. */
  senseFit: number;
  rivalSenseFit: number;
  senseToMean: number;
  rivalSenseToMean: number;
  senseToLabel: number;
}

interface StackInput {
  /** Shifted and scaled to about unit size, so that one learning rate suits all. */
  read(findings: TagFindings): number;
  /** Its weight before anything is learnt: the classifier leads, other support adds a little, and rivals detract. */
  prior: number;
}

const WORD_SIGNALS: StackInput[] = [
  { prior: 0.8, read: ({ margin }) => 2 * (margin + 0.7) },
  { prior: -0.3, read: ({ rivalMargin }) => 2 * (rivalMargin - 0.2) },
  { prior: 0.3, read: ({ profile }) => 8 * (profile - 0.1) },
  { prior: -0.1, read: ({ rivalProfile }) => 8 * (rivalProfile - 0.25) },
  { prior: 0.4, read: ({ vote }) => 4 * vote },
  { prior: 0.2, read: ({ nearest }) => 4 * (nearest - 0.1) },
  { prior: 0.2, read: ({ company }) => 6 * company },
  { prior: 0.3, read: ({ mentions }) => Math.log1p(mentions) },
  { prior: 0.3, read: ({ mentions, firstMention }) => (mentions ? 24 / (12 + firstMention) : 0) },
  { prior: 0.3, read: ({ labelInText }) => labelInText },
  { prior: 0.3, read: ({ labelInName }) => 2 * labelInName },
  { prior: 0.2, read: ({ mentionPrecision }) => 4 * mentionPrecision },
  { prior: -0.2, read: ({ mentionRecall }) => 3 * (mentionRecall - 0.5) },
  { prior: 0, read: ({ uses }) => 0.6 * (Math.log1p(uses) - 3) },
  { prior: 0, read: ({ length }) => Math.log1p(length) - 3 },
];

const ALL_SIGNALS: StackInput[] = [
  ...WORD_SIGNALS,
  { prior: 0.3, read: ({ senseFit }) => 6 * (senseFit - 0.1) },
  { prior: -0.1, read: ({ rivalSenseFit }) => 4 * (rivalSenseFit - 0.4) },
  { prior: 0.4, read: ({ senseToMean }) => 5 * (senseToMean - 0.2) },
  { prior: -0.1, read: ({ rivalSenseToMean }) => 5 * (rivalSenseToMean - 0.45) },
  { prior: 0.3, read: ({ senseToLabel }) => 6 * (senseToLabel - 0.1) },
];

export const signalsOf = ({ senses }: { senses?: unknown }): StackInput[] => (senses ? ALL_SIGNALS : WORD_SIGNALS);

export const PRIOR_INTERCEPT = -3.5;
