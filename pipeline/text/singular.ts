import { remembering } from "../collections.js";

const IRREGULAR = new Map(
  `children:child people:person feet:foot teeth:tooth geese:goose mice:mouse lice:louse oxen:ox indices:index
  matrices:matrix vertices:vertex appendices:appendix criteria:criterion phenomena:phenomenon bacteria:bacterium
  genera:genus corpora:corpus fungi:fungus cacti:cactus nuclei:nucleus stimuli:stimulus radii:radius alumni:alumnus
  crises:crisis axes:axe quizzes:quiz gases:gas lenses:lens aliases:alias biases:bias atlases:atlas canvases:canvas`
    .split(/\s+/)
    .map((entry) => entry.split(":") as [string, string]),
);

/** Words that only look plural. */
const UNCHANGED =
  /^(?:news|series|(?:sub)?species|pancreas|asbestos|molasses|means|lens|gas|alias|bias|atlas|canvas|chaos|cosmos|ethos|diabetes|rabies|herpes|measles|christmas|always|perhaps|whereas|(?:ab|ac|regi|speci|stam|o|a|se|ra|hy|abdo|bitu|lu|ye)men|[a-z]aas)$|(?:ss|[^ae]us|[cl]eus|sis|itis|polis|tennis|[^t]ois|(?:phys|mathemat|econom|polit|analyt|eth|linguist|genet|athlet|logist|gymnast|dynam|informat)ics)$|^(?:axis|praxis|iris|ibis|tennis|pelvis|cannabis|debris|paris|this)$/;

/** Tried in order. */
const RULES: [RegExp, string][] = [
  [/^(menu|guru|emu|gnu|haiku|tutu|[cg]pu|sku|caribou|bayou)s$/, "$1"],
  [/(mov|cook|zomb|calor|self|brown|smooth|prair|rook|hood|good|gen|ind|vegg|magp|coll|^[dlpt])ies$/, "$1ie"],
  [/ies$/, "y"],
  [/(kni|wi|^li)ves$/, "$1fe"],
  [/(wol|[ch]al|shel|^el|lea|loa|thie|hoo|scar|dwar|whar|shea)ves$/, "$1f"],
  [/(analy|the|diagno|synop|progno|empha|^oa)ses$/, "$1sis"],
  [/(^b|[^a]b|vir|stat|camp|bon|cens|corp|foc|octop|walr|cact|citr|chor|circ|sin|thesaur|gen|platyp)uses$/, "$1us"],
  [/(^a|[^aeo]a|ni|cli|qui|avalan|brio|psy)ches$/, "$1che"],
  [/(ss|sh|ch|x|zz|tz)es$/, "$1"],
  [/(sh|^t|can|^f|^al|^sl|ob|^fl|^h|^r|^d|^w)oes$/, "$1oe"],
  [/oes$/, "o"],
  [/men$/, "man"],
  [/(larv|alg|formul|antenn|vertebr|nebul|pup)ae$/, "$1a"],
  [/s$/, ""],
];

/** The singular of a lower-case English noun, by its spelling alone. Any other word comes back as it is. */
export function singular(word: string): string {
  const irregular = IRREGULAR.get(word);
  if (irregular) return irregular;
  // Short words that end in "s" are mostly acronyms: "sms", "gps", "ios".
  if (word.length < 4 || !(word.endsWith("s") || word.endsWith("men") || word.endsWith("ae"))) return word;
  return byRule(word);
}

const byRule = remembering((word) => {
  if (UNCHANGED.test(word) && !RULES[0][0].test(word)) return word;
  const rule = RULES.find(([ending]) => ending.test(word));
  return rule ? word.replace(...rule) : word;
});
