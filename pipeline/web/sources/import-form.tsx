import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Preview } from "../../actions/preview.js";
import type { SourceKind } from "../../actions/sources.js";
import { Button, IconButton } from "../parts/button.js";
import { ChoiceField } from "../parts/fields.js";
import { counted, whole } from "../parts/format.js";
import { Loading, Problem } from "../parts/states.js";
import { useCell } from "../shell/cell.js";
import { job, startRun } from "../shell/job.js";
import { useCall } from "../shell/project.js";
import { linkTo } from "../shell/route.js";
import { Columns } from "./columns.js";
import { DropZone } from "./drop-zone.js";
import {
  addFile,
  amend,
  betterGuess,
  freeName,
  type PendingFile,
  pending,
  replacing,
  sourcesOfKind,
} from "./pending-files.js";

export const KINDS: Record<SourceKind, string> = {
  catalogue: "Catalogue of APIs",
  ontology: "Ontology to extend",
  documents: "Documents to learn from",
  reference: "Reference vocabulary",
  dbpedia: "DBpedia dump",
};

/** Each preview reads a whole file, so in a long list they are opened by hand. */
const PREVIEWS_OPEN = 3;

/** Runs, and goes on to the review unless the user has gone elsewhere. */
export async function runAndReview(input: Parameters<typeof startRun>[0]): Promise<boolean> {
  location.assign(linkTo("sources"));
  const succeeded = await startRun(input);
  if (succeeded && location.hash === linkTo("sources")) location.assign(linkTo("review"));
  return succeeded;
}

function consequenceOf({ as, replaces }: PendingFile, preview?: Preview): string | undefined {
  const replaced = sourcesOfKind(as).find(({ name }) => name === replaces);
  const match = preview?.matches.find(({ source }) => source === (replaced?.name ?? source));
  if (!replaced)
    return (
      match &&
      `${counted(match.shared, "API")} of it ${match.shared === 1 ? "is" : "are"} in “${match.source}” already.`
    );
  const has = `“${replaced.name}” has ${counted(replaced.size, replaced.unit.slice(0, -1))} now`;
  const kept = preview && !preview.problem ? `, and this file repeats ${whole(match?.shared ?? 0)} of them` : "";
  return `${has}${kept}. What the file lacks leaves the project. Decisions are kept.`;
}

function FileCard({ file, startsOpen }: { file: PendingFile; startsOpen: boolean }): VNode {
  const { key, name, as, options, arrival, replaces, error } = file;
  const [isOpen, setOpen] = useState(startsOpen);
  const isPreviewed = arrival && as === "catalogue" && isOpen;
  const loaded = useCall("preview", isPreviewed ? { upload: arrival.upload, options } : undefined);
  const preview = loaded.isLoading ? undefined : loaded.value;

  useLayoutEffect(() => {
    const guess = preview && betterGuess(file, preview);
    if (guess) amend(key, guess);
  }, [preview]);

  const targets = sourcesOfKind(as).map((source): [string, string] => [
    source.name,
    `Replace the source “${source.name}”`,
  ]);
  return (
    <li class="box pending stack">
      <header class="row">
        <h2 class="clipped">{name}</h2>
        {as === "catalogue" && !isOpen && (
          <Button class="bare" run={() => setOpen(true)}>
            Check the columns
          </Button>
        )}
        <IconButton
          name="close"
          label={`Leave out ${name}`}
          run={() => pending.set(pending.value.filter((other) => other.key !== key))}
        />
      </header>
      <div class="form-row">
        <ChoiceField
          label="Import as"
          initial={as}
          choices={Object.entries(KINDS)}
          onChange={(kind) => amend(key, replacing(arrival?.source ?? "", kind as SourceKind))}
        />
        {arrival && (
          <ChoiceField
            label="It will"
            initial={replaces ?? ""}
            choices={[["", `Add the source “${freeName(file)}”`], ...targets]}
            onChange={(source) =>
              amend(key, { ...replacing(source, as), replaces: source, hasOwnTarget: true, hasOwnOptions: false })
            }
          />
        )}
      </div>
      <p class="quiet">{consequenceOf(file, preview)}</p>
      {error && <Problem text={error} />}
      {!arrival && !error && <Loading />}
      {isPreviewed && (
        <Columns
          key={replaces}
          loaded={loaded}
          options={options}
          onChange={(changed) => amend(key, { options: changed, hasOwnOptions: true })}
        />
      )}
    </li>
  );
}

export function ImportForm(): VNode {
  const files = useCell(pending);
  const isRunning = useCell(job)?.isRunning;
  const arrived = files.flatMap((file) => {
    const { arrival, as, options, replaces } = file;
    // With no source named, the import refuses a file that would double one.
    const source = replaces === undefined ? undefined : replaces || freeName(file);
    return arrival ? [{ upload: arrival.upload, as, options, source }] : [];
  });
  const submit = async () => {
    pending.set([]);
    if (!(await runAndReview({ files: arrived }))) pending.set([...files, ...pending.value]);
  };
  return (
    <>
      <DropZone onFiles={(dropped) => dropped.forEach(addFile)} />
      {files.length > 0 && (
        <>
          <ul class="plain stack">
            {files.map((file, index) => (
              <FileCard key={file.key} file={file} startsOpen={index < PREVIEWS_OPEN} />
            ))}
          </ul>
          <p class="row">
            <Button class="primary end" disabled={isRunning || arrived.length < files.length} run={submit}>
              Import and run
            </Button>
          </p>
        </>
      )}
    </>
  );
}
