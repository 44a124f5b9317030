import type { VNode } from "preact";
import type { OutputOf } from "../../server/workbench/calls.js";
import { Button } from "../parts/button.js";
import { ask } from "../parts/dialog.js";
import { TextField } from "../parts/fields.js";
import { Heading } from "../parts/layout.js";
import { outsideLink } from "../parts/links.js";
import { change } from "../shell/project.js";

type Imprint = OutputOf<"scheme">;

const askForImprint = (now: Imprint): void =>
  ask({
    title: "Name the thesaurus",
    action: "Save",
    body: [
      <TextField label="Title" name="title" initial={now.title} placeholder="Tags" />,
      <TextField label="Publisher" name="publisher" initial={now.publisher} placeholder="A name or an address" />,
      <TextField label="Licence" name="license" initial={now.license} placeholder="A name or an address" />,
      <p class="quiet">Exports and the public site carry these.</p>,
    ],
    submit: ({ title, publisher, license }) =>
      change("configureScheme", {
        title: title.trim() || null,
        publisher: publisher.trim() || null,
        license: license.trim() || null,
      }),
  });

/** The name under which the thesaurus goes out. */
export function SchemeHeading(imprint: Imprint): VNode {
  const { title, publisher, license } = imprint;
  const facts = [
    publisher ? ["Published by ", outsideLink(publisher)] : "No publisher",
    license ? ["Licence: ", outsideLink(license)] : "No licence",
    <Button class="small" aria-label="Edit the title, publisher and licence" run={() => askForImprint(imprint)}>
      Edit
    </Button>,
  ];
  return <Heading title={title ?? "Tags"} facts={facts} />;
}
