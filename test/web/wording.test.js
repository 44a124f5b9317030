import { expect, test } from "vitest";
import { forThePage } from "../../pipeline/web/shell/wording.js";

test.each([
  ['No concept is named "Trvel". `tagloom taxonomy` lists them.', 'No concept is named "Trvel".'],
  [
    "a.csv: it is not UTF-8. Name its encoding with --encoding, such as --encoding windows-1252.",
    "a.csv: it is not UTF-8. Name its encoding with “Encoding”, such as windows-1252.",
  ],
  [
    "No column fits. Name them with --name-field, --description-field and --tags-field.",
    "No column fits. Name them with “Name”, “Description” and “Tags”.",
  ],
  [
    "a.ttl has no service. A thesaurus takes --as ontology.",
    "a.ttl has no service. A thesaurus takes “Import as”: ontology.",
  ],
  ["There is nothing to split. To take the label off, reject it with --kind label.", "There is nothing to split."],
  ["--license must be a name or an address.", "“Licence” must be a name or an address."],
  ["edits[0].language must be a language tag.", "The language must be a language tag."],
  ["There is nothing to run yet. Name a catalogue: tagloom run FILE", "There is nothing to run yet."],
])("words advice for the page: %s", (message, worded) => {
  expect(forThePage(message)).toBe(worded);
});

test.each([
  'No concept is named "ls --sheet". It was "git --help".',
  "Graph x is damaged. Restore the file from a backup, or run `tagloom repair`.",
])("keeps the user's text, and advice that has no other way: %s", (message) => {
  expect(forThePage(message)).toBe(message);
});
