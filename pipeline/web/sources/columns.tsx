import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Preview } from "../../actions/preview.js";
import type { FieldRole } from "../../catalogue/input-file.js";
import { unique } from "../../collections.js";
import { ChoiceField, TextField } from "../parts/fields.js";
import { counted } from "../parts/format.js";
import { Table } from "../parts/layout.js";
import { Await, Problem } from "../parts/states.js";
import type { Fetched } from "../shell/project.js";
import { forThePage } from "../shell/wording.js";
import type { UploadOptions } from "./pending-files.js";

interface ColumnsProps {
  loaded: Fetched<Preview>;
  options: UploadOptions;
  onChange(options: UploadOptions): void;
}

const ROLES: Record<FieldRole, string> = {
  id: "Identifier",
  name: "Name",
  description: "Description",
  tags: "Tags",
  url: "URL",
};
const DETAILS = {
  tagSeparator: "Tag separator",
  encoding: "Encoding",
  recordsAt: "Records at",
  sheet: "Sheet",
} as const;

/** A value that no column's name can be. */
const AUTOMATIC = "\0";

function Sample({ sample }: Preview): VNode {
  const rows = sample.map(({ id, name, description, tags, url }) => [id, name, description, tags.join(" · "), url]);
  return <Table look="sample" titles={Object.values(ROLES)} rows={rows} />;
}

/** Shows how a catalogue would be read, and lets the user correct that. */
export function Columns({ loaded, options, onChange }: ColumnsProps): VNode {
  // A wrong choice gives no columns, and the user must be able to take it back.
  const columns = useRef<string[]>([]);
  if (loaded.value?.columns.length) columns.current = loaded.value.columns;
  const choose = (role: FieldRole, column: string) => {
    const { [role]: _replaced, ...others } = options.fields ?? {};
    onChange({ ...options, fields: column === AUTOMATIC ? others : { ...others, [role]: column } });
  };
  // The command line can give the tags several columns.
  const chosenFor = (role: FieldRole) => options.fields?.[role] && [options.fields[role]].flat().join(" + ");
  const choicesFor = (role: FieldRole, { taken }: Preview): [string, string][] => {
    const guess = options.fields?.[role] === undefined && taken[role] && (taken[role].join(" + ") || "None");
    const named = unique([...columns.current, chosenFor(role) ?? ""].filter(Boolean)).map(
      (column): [string, string] => [column, column],
    );
    return [[AUTOMATIC, guess ? `${guess} (found)` : "Automatic"], ["", "None"], ...named];
  };
  return (
    <Await loaded={loaded}>
      {(preview) => (
        <div class="stack" aria-busy={loaded.isLoading}>
          {preview.problem ? (
            <Problem text={forThePage(preview.problem)} />
          ) : (
            <p>
              {counted(preview.total, "API")} in {preview.format}.
              {columns.current.length > 0 && " Check that each column is taken for what it is."}
            </p>
          )}
          {columns.current.length > 0 && (
            <div class="form-row">
              {(Object.keys(ROLES) as FieldRole[]).map((role) => (
                <ChoiceField
                  key={role}
                  label={ROLES[role]}
                  initial={chosenFor(role) ?? AUTOMATIC}
                  choices={choicesFor(role, preview)}
                  onChange={(column) => choose(role, column)}
                />
              ))}
            </div>
          )}
          {preview.sample.length > 0 && <Sample {...preview} />}
          <details>
            <summary class="quiet">More ways to read it</summary>
            <div class="form-row">
              {(Object.keys(DETAILS) as (keyof typeof DETAILS)[]).map((key) => (
                <TextField
                  key={key}
                  label={DETAILS[key]}
                  placeholder="Automatic"
                  initial={`${options[key] ?? ""}`}
                  onChange={(text) => onChange({ ...options, [key]: text || undefined })}
                />
              ))}
              <label class="row">
                <input
                  type="checkbox"
                  checked={options.skipInvalid}
                  onChange={(event) => onChange({ ...options, skipInvalid: event.currentTarget.checked })}
                />
                Skip invalid records
              </label>
            </div>
          </details>
        </div>
      )}
    </Await>
  );
}
