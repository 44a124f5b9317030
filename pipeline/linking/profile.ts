/** All that is known of a concept's meaning. */
export interface LinkProfile {
  iri: string;
  label: string;
  aliases: string[];
  definition?: string;
  isTag: boolean;
  /** Worked out when asked for, since most concepts have a name that no source knows. */
  company(): {
    /** The words of its topic or of its APIs, most telling first. None for a concept that tags no API. */
    words: string[];
    /** The labels of its parents and children, and of the tags that it often goes with. */
    neighbours: string[];
  };
}
