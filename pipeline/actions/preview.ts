import type { FieldRole } from "../catalogue/input-file.js";
import { type ReadOptions, readCatalogue } from "../catalogue/read-catalogue.js";
import type { ApiRecord } from "../catalogue/record.js";
import { AmbiguousField } from "../catalogue/rows/choose-fields.js";
import { TagloomError } from "../errors.js";
import { readListings } from "../graphs/apis.js";
import type { Readable } from "../store/graphs.js";
import { ListedApis, type SourceMatch } from "./imports/listed-apis.js";
import { defaultSourceName } from "./sources.js";

export interface Preview {
  /** Why the file cannot be imported with these options. */
  problem?: string;
  format?: string;
  total: number;
  sample: Omit<ApiRecord, "original">[];
  /** Empty where the format leaves no choice. */
  columns: string[];
  /** The columns that each role was given. */
  taken: Partial<Record<FieldRole, string[]>>;
  /** The source that the file's name gives. */
  source: string;
  /** The project's sources that list some of its records, the closest first. */
  matches: SourceMatch[];
}

const SAMPLE_SIZE = 4;

/** How a catalogue would be read. Nothing is imported. */
export async function previewCatalogue(input: string, options: ReadOptions = {}, project?: Readable): Promise<Preview> {
  const source = defaultSourceName(input);
  try {
    const { records, files } = await readCatalogue(input, options);
    const { columns = [], taken = {} } = files[0].fields ?? {};
    const sample = records.slice(0, SAMPLE_SIZE).map(({ original: _original, ...record }) => record);
    const listed = new ListedApis(project && (await readListings(await project.read())));
    const matches = listed.matches(records).sources;
    return { format: files[0].format, total: records.length, sample, columns, taken, source, matches };
  } catch (error) {
    if (!(error instanceof TagloomError)) throw error;
    const unread = { total: 0, sample: [], taken: {}, source, matches: [] };
    if (!(error instanceof AmbiguousField)) return { ...unread, problem: error.message, columns: [] };
    const problem = `Choose the column that holds the ${error.role}. It could be ${error.candidates.join(" or ")}.`;
    return { ...unread, problem, columns: error.columns };
  }
}
