import { obtain } from "../../collections.js";
import { labelWords } from "../../text/label-words.js";
import { type ApiWords, wordsOf } from "./words.js";

/** Where a text spells out one of a tag's labels. */
export interface Mention {
  count: number;
  /** The position of the first one in the description, or -1 when only the name has one. */
  first: number;
  inName: boolean;
  stems: string[];
}

/** Finds tags by their labels, whatever the inflection. */
export class LabelFinder {
  /** By tag, the stems of each label. */
  readonly spellings: string[][][];
  private readonly byFirstStem = new Map<string, { tag: number; stems: string[] }[]>();

  constructor(labels: readonly (readonly string[])[]) {
    this.spellings = labels.map((ofTag, tag) => {
      // "eCommerce" and "FileSharing" are each written in two ways.
      const written = ofTag.flatMap((label) => [label, labelWords(label).join(" ")]);
      const distinct = new Map(written.map((label) => wordsOf(label).stems).map((stems) => [stems.join(" "), stems]));
      distinct.delete("");
      for (const stems of distinct.values()) obtain(this.byFirstStem, stems[0], () => []).push({ tag, stems });
      return [...distinct.values()];
    });
  }

  /** Visits each label that is spelt out in a run of stems. */
  visit(text: string[], found: (tag: number, position: number, stems: string[]) => void): void {
    for (let position = 0; position < text.length; position++) {
      const starting = this.byFirstStem.get(text[position]);
      if (!starting) continue;
      for (const { tag, stems } of starting) {
        if (stems.every((stem, offset) => text[position + offset] === stem)) found(tag, position, stems);
      }
    }
  }

  mentionsIn({ name, description }: ApiWords): Map<number, Mention> {
    const mentions = new Map<number, Mention>();
    this.visit(description.stems, (tag, first, stems) => {
      obtain(mentions, tag, () => ({ count: 0, first, inName: false, stems })).count++;
    });
    this.visit(name.stems, (tag, _, stems) => {
      obtain(mentions, tag, () => ({ count: 0, first: -1, inName: true, stems })).inName = true;
    });
    return mentions;
  }

  /** The largest share of one label's words that `has` finds. */
  coverage(tag: number, has: (stem: string) => boolean): number {
    let best = 0;
    for (const stems of this.spellings[tag]) {
      let found = 0;
      for (const stem of stems) if (has(stem)) found++;
      best = Math.max(best, found / stems.length);
    }
    return best;
  }
}
