/** How a tag must be written in a format that restricts it; undefined where it cannot be. */
export const TAG_FORMS = {
  /** Runs of [a-z0-9:+#] joined by "-", 63 characters at most. */
  backstage(label: string): string | undefined {
    const folded = label
      .toLowerCase()
      .replaceAll("ß", "ss")
      .normalize("NFKD")
      .replace(/\p{M}|['’]/gu, "");
    if (/[^\P{L}a-z]/u.test(folded)) return undefined;
    const runs = folded.replaceAll("&", " and ").match(/[a-z0-9:+#]+/g);
    return runs?.join("-").slice(0, 63).replace(/-$/, "");
  },
};

export type TagForm = keyof typeof TAG_FORMS;

export const inForm = (label: string, form?: TagForm): string | undefined => (form ? TAG_FORMS[form](label) : label);
