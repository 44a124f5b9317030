/** A label as Backstage takes it: runs of [a-z0-9:+#] joined by "-", 63 characters at most. Other scripts have no such form. */
export function asciiTag(label: string): string | undefined {
  const folded = label
    .toLowerCase()
    .replaceAll("ß", "ss")
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "");
  if (/[^\P{L}a-z]/u.test(folded)) return undefined;
  const runs = folded.replaceAll("&", " and ").match(/[a-z0-9:+#]+/g);
  return runs?.join("-").slice(0, 63).replace(/-$/, "");
}

/** The same, only where it loses more than case and punctuation: an accent, a decimal point or the end. */
export const lossyAsciiTag = (label: string): string | undefined =>
  /[^ -~]|\d\.\d|^.{55}/.test(label) ? asciiTag(label) : undefined;
