import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SourceKind } from "../../actions/sources.js";
import { messageOf } from "../../errors.js";
import { ChoiceField } from "../parts/fields.js";
import { IconButton } from "../parts/icon.js";
import { Loading } from "../parts/states.js";
import { Cell, useCell } from "../shell/cell.js";
import { job, startRun } from "../shell/job.js";
import { linkTo } from "../shell/route.js";
import { upload } from "../shell/server.js";
import { Columns, type ReadOptions } from "./columns.js";
import { DropZone } from "./drop-zone.js";

interface Pending {
  key: number;
  name: string;
  as: SourceKind;
  options: ReadOptions;
  /** The server's id for it, once it has arrived. */
  upload?: string;
  error?: string;
}

export const KINDS: Record<SourceKind, string> = {
  catalogue: "Catalogue of APIs",
  ontology: "Ontology to extend",
  documents: "Documents to learn from",
  reference: "Reference vocabulary",
  dbpedia: "DBpedia dump",
};

/** Each preview reads a whole file, so in a long list they are opened by hand. */
const PREVIEWS_OPEN = 3;

const pending = new Cell<Pending[]>([]);
let filesSeen = 0;

const amend = (key: number, changes: Partial<Pending>): void =>
  pending.set(pending.value.map((file) => (file.key === key ? { ...file, ...changes } : file)));

/** A first guess, which the user confirms. */
function kindOf(name: string): SourceKind {
  if (/\.(ttl|owl|rdf|nt|nq|n3|trig)(\.gz)?$/i.test(name)) return "ontology";
  return /^(documents|corpus)\b|\.(txt|md|markdown|html?)(\.gz)?$/i.test(name) ? "documents" : "catalogue";
}

function add(files: File[]): void {
  for (const file of files) {
    const key = filesSeen++;
    pending.set([...pending.value, { key, name: file.name, as: kindOf(file.name), options: {} }]);
    upload(file).then(
      (id) => amend(key, { upload: id }),
      (error) => amend(key, { error: messageOf(error) }),
    );
  }
}

/** Runs, and goes on to the review unless the user has gone elsewhere. */
export async function runAndReview(input: Parameters<typeof startRun>[0]): Promise<boolean> {
  location.assign(linkTo("sources"));
  const succeeded = await startRun(input);
  if (succeeded && location.hash === linkTo("sources")) location.assign(linkTo("review"));
  return succeeded;
}

function PendingFile({ file, startsOpen }: { file: Pending; startsOpen: boolean }): VNode {
  const { key, name, as, options, upload: id, error } = file;
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <li class="pending stack">
      <header>
        <h2 class="clipped">{name}</h2>
        {as === "catalogue" && !isOpen && (
          <button type="button" class="bare" onClick={() => setOpen(true)}>
            Check the columns
          </button>
        )}
        <ChoiceField
          label="Import as"
          value={as}
          choices={Object.entries(KINDS) as [SourceKind, string][]}
          onChange={(kind) => amend(key, { as: kind, options: {} })}
        />
        <IconButton
          name="close"
          label={`Leave out ${name}`}
          onClick={() => pending.set(pending.value.filter((other) => other.key !== key))}
        />
      </header>
      {error && <p class="problem">{error}</p>}
      {!id && !error && <Loading />}
      {id && as === "catalogue" && isOpen && (
        <Columns upload={id} options={options} onChange={(changed) => amend(key, { options: changed })} />
      )}
    </li>
  );
}

export function ImportForm(): VNode {
  const files = useCell(pending);
  const isRunning = useCell(job)?.isRunning;
  const arrived = files.flatMap(({ upload: id, as, options }) => (id ? [{ upload: id, as, options }] : []));
  const submit = async () => {
    pending.set([]);
    if (!(await runAndReview({ files: arrived }))) pending.set([...files, ...pending.value]);
  };
  return (
    <>
      <DropZone onFiles={add} />
      {files.length > 0 && (
        <>
          <ul class="plain stack">
            {files.map((file, index) => (
              <PendingFile key={file.key} file={file} startsOpen={index < PREVIEWS_OPEN} />
            ))}
          </ul>
          <p class="row spread">
            <span class="quiet">A file replaces the source that has its name. Decisions are kept.</span>
            <button
              type="button"
              class="primary"
              disabled={isRunning || arrived.length < files.length}
              onClick={submit}
            >
              Import and run
            </button>
          </p>
        </>
      )}
    </>
  );
}
