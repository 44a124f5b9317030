import { asciiTag } from "../../text/ascii-tag.js";

/** How a tag must be written in a format that restricts it; undefined where it cannot be. */
export const TAG_FORMS = { backstage: asciiTag };

export type TagForm = keyof typeof TAG_FORMS;

export const inForm = (label: string, form?: TagForm): string | undefined => (form ? TAG_FORMS[form](label) : label);
