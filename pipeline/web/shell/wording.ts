/** The fields of the forms that stand for options of the command line. */
const FIELDS: Record<string, string> = {
  encoding: "Encoding",
  sheet: "Sheet",
  "records-at": "Records at",
  "tag-separator": "Tag separator",
  "skip-invalid": "Skip invalid records",
  "name-field": "Name",
  "description-field": "Description",
  "tags-field": "Tags",
  source: "It will",
  as: "Import as",
  title: "Title",
  publisher: "Publisher",
  license: "Licence",
  topics: "Number of topics",
};

const QUOTED = /"[^"]*"/g;
const OPTION = /(such as |pass )?--([a-z-]+)( (?!(?:and|must|is|may|cannot)\b)[\p{L}\d._-]*[\p{L}\d])?/u;

function withFieldNames(message: string): string {
  return message.replace(new RegExp(`${QUOTED.source}|${OPTION.source}`, "gu"), (whole, lead, option, value = "") => {
    if (!Object.hasOwn(FIELDS, option)) return whole;
    if (lead === "such as ") return `such as${value}`;
    return `${lead ? "choose " : ""}“${FIELDS[option]}”${value && `:${value}`}`;
  });
}

/** The place of a fault in a request, such as "edits[0].language", is known to the user only by its field. */
const withoutPlace = (message: string): string => message.replace(/^\w+\[\d+\]: /, "").replace(/^\w+\[\d+\]\./, "The ");

/** Starting the server, repairing the project and moving its store have no other way, so that advice holds. */
const isForTerminal = (sentence: string): boolean =>
  / --(?!allow-service|store)[a-z]|(`|: )tagloom (?!serve|repair)/.test(sentence.replace(QUOTED, ""));

/**
 * The actions word their advice for the command line. Here an option becomes the field that stands for it, and other
 * advice to type something is left out. Text in quotation marks is the user's, and stays.
 */
export function forThePage(message: string): string {
  const [cause, ...advice] = withFieldNames(withoutPlace(message)).split(/(?<=\.) (?=[A-Z`])/);
  return [cause, ...advice.filter((sentence) => !isForTerminal(sentence))].join(" ");
}
