import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SourceKind } from "../../actions/sources.js";
import { messageOf } from "../../errors.js";
import { Button, IconButton } from "../parts/button.js";
import { ChoiceField } from "../parts/fields.js";
import { Loading, Problem } from "../parts/states.js";
import { Cell, useCell } from "../shell/cell.js";
import { job, startRun } from "../shell/job.js";
import { linkTo } from "../shell/route.js";
import { upload } from "../shell/server.js";
import { Columns, type UploadOptions } from "./columns.js";
import { DropZone } from "./drop-zone.js";

interface Pending {
  key: number;
  name: string;
  as: SourceKind;
  options: UploadOptions;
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
    <li class="box pending stack">
      <header class="row">
        <h2 class="clipped">{name}</h2>
        {as === "catalogue" && !isOpen && (
          <Button class="bare" run={() => setOpen(true)}>
            Check the columns
          </Button>
        )}
        <ChoiceField
          label="Import as"
          initial={as}
          choices={Object.entries(KINDS)}
          onChange={(kind) => amend(key, { as: kind as SourceKind, options: {} })}
        />
        <IconButton
          name="close"
          label={`Leave out ${name}`}
          run={() => pending.set(pending.value.filter((other) => other.key !== key))}
        />
      </header>
      {error && <Problem text={error} />}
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
            <Button class="primary" disabled={isRunning || arrived.length < files.length} run={submit}>
              Import and run
            </Button>
          </p>
        </>
      )}
    </>
  );
}
