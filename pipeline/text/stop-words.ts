const ENGLISH = new Set(
  `a about above across after again against all almost along already also although always am among an and another any
  anyone anything anywhere are aren around as at be became because become becomes been before behind being below beside
  besides between beyond both but by can cannot could couldn d did didn do does doesn doing don done down during e each eg
  either else enough etc even ever every everyone everything few for from further g get gets got had hadn has hasn have
  haven having he hence her here hers herself him himself his how however i ie if in instead into is isn it its itself just
  least less let lets like ll m made make makes many may me might more most much must my myself neither never no none nor
  not nothing now of off often on once one only onto or other others otherwise our ours ourselves out over own per perhaps
  quite rather re s same several shall she should shouldn since so some someone something sometimes still such t than that
  the their theirs them themselves then there thereby therefore these they this those though through throughout thus to
  together too toward towards under unless until up upon us ve very via was wasn we well were weren what whatever when
  whenever where whereas wherever whether which while who whoever whom whose why will with within without would wouldn yet
  you your yours yourself`.split(/\s+/),
);

/** Whether a token is an English function word. For a collection that may hold other languages, see `dropStopWords`. */
export function isStopWord(word: string): boolean {
  return ENGLISH.has(word);
}
