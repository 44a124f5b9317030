export { type CatalogueReading, type ReadOptions, readCatalogue } from "./catalogue/read-catalogue.js";
export type { ApiRecord, DocumentRecord } from "./catalogue/record.js";
export { type ErrorKind, TagloomError } from "./errors.js";
export { publish, startServer } from "./server/on-demand.js";
export type { PublishOptions, PublishReport } from "./server/publish/publish.js";
export type { RunningServer, ServerOptions } from "./server/server.js";
export { type AcceptAboveOptions, acceptAbove } from "./stages/actions/accept-above.js";
export { type Audit, type AuditOptions, audit, type Finding } from "./stages/actions/audit.js";
export { type CheckOptions, type CheckReport, check } from "./stages/actions/check.js";
export { type CorpusDocument, corpus } from "./stages/actions/corpus.js";
export { type DecideOptions, type DecideReport, decide, undo } from "./stages/actions/decide.js";
export { exportDecisions, importDecisions } from "./stages/actions/decision-files.js";
export { type DecisionRow, decisions } from "./stages/actions/decisions.js";
export { type Dendrogram, dendrogram } from "./stages/actions/dendrogram.js";
export {
  type DocumentEntry,
  documents,
  documentWithMentions,
  type MarkedDocument,
} from "./stages/actions/documents.js";
export { type Edit, edit } from "./stages/actions/edits.js";
export { evaluateTopics, topicEvaluation } from "./stages/actions/evaluate.js";
export { type ExportOptions, exportOntology, exportRdf, type OntologyExport } from "./stages/actions/export.js";
export { type CatalogueExportOptions, exportCatalogue } from "./stages/actions/export-catalogue.js";
export { exportSssom } from "./stages/actions/export-sssom.js";
export { grow, type MachineEdge } from "./stages/actions/grow.js";
export { importSources } from "./stages/actions/import.js";
export type { ImportOptions, ImportReport } from "./stages/actions/imports/importer.js";
export { type LinkOptions, type LinkReport, link } from "./stages/actions/link.js";
export { type LinkEntry, links, linksToReview } from "./stages/actions/links.js";
export { type Proposal, type ProposalOptions, proposals, storeProposals } from "./stages/actions/proposals.js";
export { publicView } from "./stages/actions/public-view.js";
export {
  type QueryOptions,
  type QueryResult,
  query,
  type SavedQuery,
  savedQueries,
  select,
} from "./stages/actions/query.js";
export { type RepairReport, repair } from "./stages/actions/repair.js";
export { report } from "./stages/actions/report.js";
export { type RunOptions, type RunReport, run } from "./stages/actions/run.js";
export { type SearchHit, type SearchOptions, type SearchResults, search } from "./stages/actions/search.js";
export { configure } from "./stages/actions/settings.js";
export { type Duplicates, duplicates, type SimilarApis, type SimilarTo, similar } from "./stages/actions/similar.js";
export { removeSource, type Source, type SourceKind, sources } from "./stages/actions/sources.js";
export { type Status, status } from "./stages/actions/status.js";
export { storeSimilarities, storeSuggestions } from "./stages/actions/stored-advice.js";
export {
  acceptSuggestions,
  type Suggestions,
  type SuggestOptions,
  suggest,
  suggestForApis,
  suggestForFile,
  suggestionQueue,
  type TagSuggestion,
} from "./stages/actions/suggest.js";
export { suggestionQuality } from "./stages/actions/suggestion-quality.js";
export { type TaxonomyEntry, taxonomy } from "./stages/actions/taxonomy.js";
export {
  inferTopics,
  type NamedShare,
  type TopicEntry,
  type TopicOptions,
  topics,
  topicsOfApi,
} from "./stages/actions/topics.js";
export { decideFile, decidePairs, type PairVerdict } from "./stages/actions/verdicts.js";
export type { Readable } from "./store/graphs.js";
export { openProject, type Project, type ProjectOptions } from "./store/project.js";
export type { RdfFormat, ResultFormat } from "./store/rdf/formats.js";
export type { SettingChanges, Settings } from "./store/settings.js";
export type { IsAKind, Passage, Ruling, Verdict } from "./taxonomy/decision.js";
export { type TrainingOptions, trainLabeledLda } from "./topics/labeled-lda.js";
export type { TopicModel, TopicShare, WeightedWord } from "./topics/model.js";
