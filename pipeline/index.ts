export type { ApiRecord, DocumentRecord } from "./catalogue/record.js";
export { type ErrorKind, TagloomError } from "./errors.js";
export { type DecideOptions, type DecideReport, decide, undo } from "./stages/actions/decide.js";
export { exportDecisions, importDecisions } from "./stages/actions/decision-files.js";
export { type DecisionRow, decisions } from "./stages/actions/decisions.js";
export { type Edit, edit } from "./stages/actions/edits.js";
export { type ExportOptions, exportOntology, exportRdf, type OntologyExport } from "./stages/actions/export.js";
export { importSources } from "./stages/actions/import.js";
export type { ImportOptions, ImportReport } from "./stages/actions/imports/importer.js";
export {
  type QueryOptions,
  type QueryResult,
  query,
  type SavedQuery,
  savedQueries,
  select,
} from "./stages/actions/query.js";
export { type RepairReport, repair } from "./stages/actions/repair.js";
export { type RunOptions, type RunReport, run } from "./stages/actions/run.js";
export { configure } from "./stages/actions/settings.js";
export { removeSource, type Source, type SourceKind, sources } from "./stages/actions/sources.js";
export { type Status, status } from "./stages/actions/status.js";
export { type TaxonomyEntry, taxonomy } from "./stages/actions/taxonomy.js";
export { decideFile, decidePairs, type PairVerdict } from "./stages/actions/verdicts.js";
export type { Readable } from "./store/graphs.js";
export { openProject, type Project, type ProjectOptions } from "./store/project.js";
export type { RdfFormat, ResultFormat } from "./store/rdf/formats.js";
export type { SettingChanges, Settings } from "./store/settings.js";
export type { IsAKind, Passage, Ruling, Verdict } from "./taxonomy/decision.js";
export { trainLabeledLda } from "./topics/labeled-lda.js";
