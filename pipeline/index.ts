export { type AcceptAboveOptions, acceptAbove } from "./actions/accept-above.js";
export { type ApplyOptions, type ApplyReport, applyTags } from "./actions/apply.js";
export { type Audit, type AuditOptions, audit, type Finding } from "./actions/audit.js";
export { changesAsMarkdown, changesAsText } from "./actions/changes/wording.js";
export { type Changes, changes } from "./actions/changes.js";
export { type CheckOptions, type CheckReport, check } from "./actions/check.js";
export {
  checkFiles,
  checkFilesAgainst,
  type FileCheckOptions,
  type FileCheckReport,
  type FileFault,
} from "./actions/check-files.js";
export { type CorpusDocument, corpus } from "./actions/corpus.js";
export { type DecideOptions, type DecideReport, decide, type UndoOptions, undo } from "./actions/decide.js";
export { decideOutline } from "./actions/decide-outline.js";
export { exportDecisions, importDecisions } from "./actions/decision-files.js";
export { type DecisionRow, decisions } from "./actions/decisions.js";
export { type Dendrogram, dendrogram } from "./actions/dendrogram.js";
export {
  type DocumentEntry,
  documents,
  documentWithMentions,
  type MarkedDocument,
} from "./actions/documents.js";
export { type Edit, edit } from "./actions/edits.js";
export { evaluateTopics, topicEvaluation } from "./actions/evaluate.js";
export { type ExportOptions, exportRdf } from "./actions/export.js";
export { type CatalogueExportOptions, exportCatalogue } from "./actions/export-catalogue.js";
export { exportOntology, type OntologyExport } from "./actions/export-ontology.js";
export { exportSssom } from "./actions/export-sssom.js";
export { grow, type MachineEdge } from "./actions/grow.js";
export { importRecords, importSources } from "./actions/import.js";
export type { ImportOptions, ImportReport } from "./actions/imports/importer.js";
export { type LinkOptions, type LinkReport, link } from "./actions/link.js";
export { type LinkEntry, links, linksToReview } from "./actions/links.js";
export { type OutlineOptions, outline } from "./actions/outline.js";
export { type CataloguePlacement, placeCatalogue } from "./actions/placement.js";
export { type Proposal, type ProposalOptions, proposals, storeProposals } from "./actions/proposals.js";
export { publicView } from "./actions/public-view.js";
export {
  type QueryOptions,
  type QueryResult,
  query,
  type SavedQuery,
  savedQueries,
  select,
} from "./actions/query.js";
export { type RepairReport, repair } from "./actions/repair.js";
export { report } from "./actions/report.js";
export { placeElsewhere, type ReviewProgress, reviewProgress } from "./actions/review.js";
export { type RunOptions, type RunReport, run } from "./actions/run.js";
export { type SearchHit, type SearchOptions, type SearchResults, search } from "./actions/search.js";
export { configure } from "./actions/settings.js";
export { type Duplicates, duplicates, type SimilarApis, type SimilarTo, similar } from "./actions/similar.js";
export { removeSource, type Source, type SourceKind, sources } from "./actions/sources.js";
export { type Status, status } from "./actions/status.js";
export { type Stewards, stewards } from "./actions/stewards.js";
export { storeSimilarities, storeSuggestions } from "./actions/stored-advice.js";
export {
  acceptSuggestions,
  type Suggestions,
  type SuggestOptions,
  suggest,
  suggestForApis,
  suggestForFile,
  suggestionQueue,
  type TagSuggestion,
} from "./actions/suggest.js";
export { suggestionQuality } from "./actions/suggestion-quality.js";
export { type TaxonomyEntry, taxonomy } from "./actions/taxonomy.js";
export {
  inferTopics,
  type NamedShare,
  type TopicEntry,
  type TopicOptions,
  topics,
  topicsOfApi,
} from "./actions/topics.js";
export { decideFile, decidePairs, type PairVerdict } from "./actions/verdicts.js";
export { type CatalogueReading, type ReadOptions, readCatalogue } from "./catalogue/read-catalogue.js";
export type { ApiRecord, DocumentRecord } from "./catalogue/record.js";
export type { IsAKind, Passage, Ruling, Verdict } from "./decisions/decision.js";
export { type ErrorKind, TagloomError } from "./errors.js";
export type { ChangedItem } from "./graphs/changes.js";
export type { McpOptions } from "./mcp/server.js";
export type { RdfFormat, ResultFormat } from "./rdf/formats.js";
export { mcpServer, publish, startServer } from "./server/on-demand.js";
export type { PublishOptions, PublishReport } from "./server/publish/publish.js";
export type { RunningServer, ServerOptions } from "./server/server.js";
export type { Readable } from "./store/graphs.js";
export { openProject, type Project, type ProjectOptions } from "./store/project.js";
export type { SettingChanges, Settings } from "./store/settings.js";
export { type TrainingOptions, trainLabeledLda } from "./topics/labeled-lda.js";
export type { TopicModel, TopicShare, WeightedWord } from "./topics/model.js";
