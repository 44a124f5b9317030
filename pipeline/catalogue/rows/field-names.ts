import type { ReadOptions, Role } from "../input-file.js";

export const roles: Role[] = ["id", "name", "description", "tags", "url"];

const subject = "(?:api|webapi|service|product|dataset|app|application|mashup)";
const tagWords =
  "tags?|categor(?:y|ies)|keywords?|labels|topics?|themes?|subjects?|schlagw(?:o|oe)rter?|kategorien?|motscles|etiquetas|categorias?";

/** The usual names for each role, best first. Names on one rank are equally good. */
const usualNames: Record<Role, string[]> = {
  id: [`${subject}?id`, `${subject}?(?:identifier|uuid|guid|uid)`, `${subject}?slug`],
  name: [
    `${subject}?name|nameof(?:the)?${subject}`,
    `${subject}?title|displayname`,
    "api|webapi",
    `${subject}|label|nom|nombre|nome|naam|titel|titre|titulo`,
  ],
  description: [
    `${subject}?(?:descriptions?|desc|descr)`,
    "(?:long|full|detailed)desc(?:ription)?|description(?:long|full|text|html|en)",
    `${subject}?(?:summary|abstract|overview|about)|(?:short|brief)desc(?:ription)?|descriptionshort`,
    "beschreibung|descripcion|descricao|descrizione|beschrijving|omschrijving",
    "details|text|body|content|notes|purpose|blurb|tagline",
  ],
  tags: [`${subject}?(?:primary|secondary|main|sub|other|additional)?(?:${tagWords})(?:list|names?)?\\d*|label\\d+`],
  url: [
    `${subject}?(?:url|uri)`,
    `${subject}?(?:link|href)`,
    `${subject}?(?:homepage|website|site|landingpage|portal|human)(?:url|link)?`,
    `${subject}?(?:documentation|docs?)(?:url|link)?`,
    `${subject}?(?:endpoint|base)(?:url|uri)?`,
  ],
};

const patterns = new Map(roles.map((role) => [role, usualNames[role].map((names) => new RegExp(`^(?:${names})$`))]));

/** A field's name without case, accents, spaces or punctuation. */
export function fieldKey(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** How usual a name is for a role: 0 is best, and undefined means not at all. */
export function rankOfName(name: string, role: Role): number | undefined {
  // A prefix such as "dct:" and a remark such as "(comma-separated)" are no part of the name.
  const key = fieldKey(name.replace(/^\w+:(?=\w)|\([^()]*\)/g, ""));
  const rank = patterns.get(role)?.findIndex((pattern) => pattern.test(key)) ?? -1;
  return rank < 0 ? undefined : rank;
}

/** The roles that some of these names could play, counting the names that the user gave. */
export function rolesAmong(names: string[], options: ReadOptions): Role[] {
  const shortNames = names.filter((name) => name.length <= 200);
  return roles.filter((role) => {
    const given = [options.fields?.[role] ?? []].flat().flatMap((name) => [name, ...name.split(/[.,]/)]);
    const givenKeys = given.filter(Boolean).map(fieldKey);
    return shortNames.some((name) => givenKeys.includes(fieldKey(name)) || rankOfName(name, role) !== undefined);
  });
}
