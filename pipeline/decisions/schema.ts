import { z } from "zod";
import { isIri } from "../rdf/iris.js";

const MAX_LABEL_LENGTH = 500;

const oneOf = <const Words extends string[]>(...words: Words) =>
  z.enum(words, {
    error: ({ input }) => `must be ${words.slice(0, -1).join(", ")} or ${words.at(-1)}, not "${input}".`,
  });

const iri = z.string().refine(isIri, { error: ({ input }) => `must be an IRI, not "${input}".` });

export const LABEL = z
  .string()
  .trim()
  .min(1, "cannot be empty.")
  .max(MAX_LABEL_LENGTH, `may have ${MAX_LABEL_LENGTH} characters at most.`);
export const NAME = z.string("is missing.").trim().min(1, "is missing.").describe("A label or an IRI.");
export const VERDICT = oneOf("accept", "reject");
/** "broader" covers part-of and attribute-of. Only "kind-of" is ever a subclass, and "instance-of" does not chain. */
export const IS_A_KIND = oneOf("kind-of", "instance-of", "broader");
export const LINK_RELATION = oneOf("close", "exact", "broad");
/** The passage of a document or an API that a decision rests on: ST-OL's semantic bookmark. */
export const PASSAGE = z.strictObject({ document: iri, quote: z.string(), start: z.int().min(0).optional() });

const MAX_DEFINITION_LENGTH = 10_000;
const definition = z
  .string()
  .trim()
  .max(MAX_DEFINITION_LENGTH, `may have ${MAX_DEFINITION_LENGTH} characters at most.`)
  .optional();
const language = z
  .string()
  .regex(/^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8})*$/, 'must be a language tag, such as "fr" or "pt-BR".')
  .optional()
  .describe("With none, that of the concept's name.");

const flag = (meaning: string) => z.boolean().optional().describe(meaning);

/** What can be decided, with concepts and APIs referred to by `name`. */
function rulingsBy<Name extends z.ZodType, More extends z.ZodRawShape>(name: Name, more: More) {
  const ruling = <Type extends string, Fields extends z.ZodRawShape>(type: Type, meaning: string, fields: Fields) =>
    z
      .strictObject({ verdict: VERDICT, type: z.literal(type), ...fields, passage: PASSAGE.optional() })
      .extend(more)
      .describe(meaning);
  return [
    ruling("is-a", "Whether the child belongs under the parent.", {
      child: name,
      parent: name,
      kind: IS_A_KIND.optional(),
      move: flag("The child keeps no other parent."),
    }),
    ruling("same", "Accepting merges the concept into the other.", {
      concept: name,
      into: name,
      inPlace: flag("The concept that stays does not get the other's parents."),
    }),
    ruling("concept", "Accepting adds the concept; rejecting drops it.", { concept: name }),
    ruling("label", "Whether the label is a spelling of the concept. Rejecting splits it off.", {
      concept: name,
      label: LABEL,
      language,
      preferred: flag("It is the concept's name in that language."),
    }),
    ruling("definition", "Accepting gives the concept a definition; rejecting removes it.", {
      concept: name,
      text: definition,
      language,
    }),
    ruling("related", "Whether two concepts are related, with neither under the other.", {
      concept: name,
      other: name,
    }),
    ruling("tag", "Whether the API, named by its id, name or IRI, has the concept.", { api: name, concept: name }),
    ruling("link", "Whether the concept matches the target.", {
      concept: name,
      target: iri,
      relation: LINK_RELATION.optional(),
    }),
  ] as const;
}

export const REFERENCE = z.strictObject({
  iri,
  label: z.string(),
  /** The concept comes from no source: it exists while an accepted decision refers to it. */
  invented: z.boolean().optional(),
  /** What tells the API from others in any project. With none, its name does. */
  id: z.string().optional(),
});

/** A ruling as it is made. */
export const RULING = z.discriminatedUnion("type", rulingsBy(NAME, {}));

/** A ruling as the log and an exported file keep it. */
export const LOGGED_RULING = z.discriminatedUnion(
  "type",
  rulingsBy(REFERENCE, {
    time: z.string().refine((time) => !Number.isNaN(Date.parse(time)), "must be a date and a time."),
    reviewer: z.string().optional(),
    /** An agent made it, and no person has looked at it. */
    agent: z.boolean().optional(),
  }),
);

const concept = NAME;
const kind = IS_A_KIND.optional();
const editing = <const Names extends string[], Fields extends z.ZodRawShape>(
  names: Names,
  meaning: string,
  fields: Fields,
) => z.object({ edit: z.enum(names), ...fields }).describe(meaning);

/** A change as people think of it, which comes to one or more rulings. */
export const EDIT = z.discriminatedUnion("edit", [
  editing(["add"], "Make a concept.", { label: LABEL, parent: NAME.optional(), kind, passage: PASSAGE.optional() }),
  editing(["rename"], "Give a concept another name.", { concept, label: LABEL }),
  editing(["move"], "Give a concept one parent or, with none, put it at the top.", {
    concept,
    parent: NAME.optional(),
    kind,
  }),
  editing(["accept"], "Confirm a concept's place.", { concept, branch: flag("And that of everything under it.") }),
  editing(["merge"], "Merge a concept into another.", { concept, into: NAME }),
  editing(["split"], "Make one spelling a concept of its own.", { concept, label: LABEL }),
  editing(["drop"], "Take a concept out. Its children go to its parent.", { concept }),
  editing(["label", "unlabel"], "Put a synonym or a translation on, or take it off.", {
    concept,
    label: LABEL,
    language,
    preferred: flag("It is the name in that language."),
  }),
  editing(["define"], "Set the definition or, with no text, remove it.", { concept, text: definition, language }),
  editing(["relate", "unrelate"], "Say whether two concepts are related.", { concept, other: NAME }),
  editing(["tag"], "Put a tag on an API.", { api: NAME, concept }),
  editing(["untag"], "Take a tag off an API.", { api: NAME, concept }),
]);
