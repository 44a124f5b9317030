/** Most labels are like this, and need none of the slow rules. */
const PLAIN = /^[A-Za-z0-9][\w -]*$/;
const KEY = /^[a-z0-9]+$/;
const SEPARATORS = /[_ -]/g;

/**
 * A label without case, spaces or punctuation: labels with one key are one tag.
 * A trailing "+" or "#" is kept, since "C", "C++" and "C#" differ.
 */
export function labelKey(label: string): string {
  if (KEY.test(label)) return label;
  if (PLAIN.test(label)) return label.toLowerCase().replace(SEPARATORS, "");
  const folded = label.normalize("NFKC").toLowerCase().trim();
  const key = folded
    .replaceAll("&", "and")
    .replace(/(?<![\p{L}\p{N}+#])[+#]+|(?<![+#])[+#]+(?=\p{L})/gu, "")
    .replace(/(?<=\d)\.(?=\d)/g, "\0")
    .replace(/[^\p{L}\p{M}\p{N}+#\0]/gu, "")
    .replaceAll("\0", ".");
  // A tag made only of symbols, such as an emoji, is still a tag.
  return key || folded;
}
