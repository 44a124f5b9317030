import { remembering } from "../../collections.js";
import type { FieldRole, ReadOptions } from "../input-file.js";

export const roles: FieldRole[] = ["id", "name", "description", "tags", "url"];

const subject = "(?:api|webapi|service|product|dataset|app|application|mashup)";
const tagWords = `(?:${[
  "tags?|categor(?:y|ies?)|keywords?|labels|topics?|themes?|subjects?|classifications?",
  "(?:schlag|stich)w(?:o|oe)rte?r?|kategori(?:en?|a|er)|themen|mots?cle[fs]{0,2}|etiquettes|trefwoorden|categorieen",
  "etiquetas|categorias?|temas?|palabrasclaves?|palavraschaves?|parolechiave",
  "теги|метки|категори[ия]|ключевыеслова|标签|標籤|分类|类别|关键[词字]|タグ|カテゴリー?|キーワード|태그|카테고리",
].join("|")})`;
const tagKinds = "(?:primary|secondary|main|sub|other|additional|business|functional)";

/** The usual names for each role, best first. Names on one rank are equally good. */
const usualNames: Record<FieldRole, string[]> = {
  id: [`${subject}?id`, `${subject}?(?:identifier|uuid|guid|uid)`, `${subject}?slug`],
  name: [
    `${subject}?name|nameof(?:the)?${subject}`,
    `${subject}?title|displayname`,
    "api|webapi",
    `${subject}|label|nom|nombre|nome|naam|titel|titre|titulo|titolo|название|名称|名稱|名前|이름`,
  ],
  description: [
    `${subject}?(?:descriptions?|desc|descr)`,
    "(?:long|full|detailed)desc(?:ription)?|description(?:long|full|text|html|en)",
    `${subject}?(?:summary|abstract|overview|about)|(?:short|brief)desc(?:ription)?|descriptionshort`,
    "beschreibung|descripcion|descricao|descrizione|beschrijving|omschrijving|описание|描述|简介|説明|설명",
    "details|text|body|content|notes|purpose|blurb|tagline",
  ],
  tags: [`${subject}?${tagKinds}?${tagWords}(?:(?:and|or)?${tagWords})?\\d*(?:list|string|names?)?\\d*|label\\d+`],
  url: [
    `${subject}?(?:url|uri)`,
    `${subject}?(?:link|href)`,
    `${subject}?(?:homepage|website|site|landingpage|portal|human)(?:url|link)?`,
    `${subject}?(?:documentation|docs?)(?:url|link)?`,
  ],
};

const patternOf = (names: string): RegExp => new RegExp(`^(?:${names.normalize("NFKD").replace(/\p{M}/gu, "")})$`);
const apiWords =
  "(?:web)?apis?|services?|servici?os?|servizio|dienst(?:es)?|schnittstelle|сервиса|接口|服务|服務|サービス|서비스"
    .normalize("NFKD")
    .replace(/\p{M}/gu, "");
/** What stands before or after a usual name in "API-Beschreibung", "API名称" and "Nom de l'API". */
const ofTheApi = new RegExp(
  `^(?:${apiWords})(?:の|的|의)?|(?:de(?:l|la|ll|lla|r|s)?|d[aou]|van(?:de)?|of(?:the)?)?(?:${apiWords})$`.normalize(
    "NFKD",
  ),
);
const patterns = new Map(roles.map((role) => [role, usualNames[role].map(patternOf)]));

/** What else a row may tell. No option names these, and the first field that fits is taken. */
export const detailNames = {
  endpoints: patternOf(`${subject}?(?:endpoints?|endpoint(?:url|uri)s?|base(?:url|uri)?)`),
  specification: patternOf(`${subject}?(?:spec|specification|openapi|swagger|endpointdescription)(?:url|uri|link)?`),
  license: patternOf("licen[cs]e(?:url|title|name)?"),
  owner: patternOf("owner"),
  system: patternOf("system"),
  lifecycle: patternOf("lifecycle"),
};

/** A field's name without case, accents, spaces or punctuation. */
export function fieldKey(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** How usual a name is for a role: 0 is best, and undefined means not at all. */
export const rankOfName = (name: string, role: FieldRole): number | undefined => ranksOfName(name)[role];

const ranksOfName = remembering((name): Partial<Record<FieldRole, number>> => {
  // A prefix such as "dct:" and a remark such as "(comma-separated)" are no part of the name.
  const key = fieldKey(name.replace(/^\w+:(?=\w)|\([^()]*\)/g, ""));
  const bare = key.replace(ofTheApi, "");
  const ranks = [...patterns].flatMap(([role, names]) => {
    const [whole, part] = [key, bare].map((text) => names.findIndex((pattern) => pattern.test(text)));
    return whole >= 0 ? [[role, whole]] : part >= 0 ? [[role, part + 0.5]] : [];
  });
  return Object.fromEntries(ranks);
});

/** Whether a name is "description" itself, in any language, and not one such as "summary" that may stand in for it. */
export const namesDescription = (name: string): boolean =>
  [0, 3].includes(Math.floor(rankOfName(name, "description") ?? -1));

/** The roles that some of these names could play, counting the names that the user gave. */
export function rolesAmong(names: string[], options: ReadOptions): FieldRole[] {
  const shortNames = names.filter((name) => name.length <= 200);
  return roles.filter((role) => {
    const given = [options.fields?.[role] ?? []].flat().flatMap((name) => [name, ...name.split(/[.,]/)]);
    const givenKeys = given.filter(Boolean).map(fieldKey);
    return shortNames.some(
      (name) => (givenKeys.length > 0 && givenKeys.includes(fieldKey(name))) || rankOfName(name, role) !== undefined,
    );
  });
}
