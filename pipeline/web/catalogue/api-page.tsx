import type { VNode } from "preact";
import type { OutputOf } from "../../server/workbench/calls.js";
import { Button } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { ask } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { Heading } from "../parts/layout.js";
import { linkedData, outsideLink } from "../parts/links.js";
import { edit } from "../shell/decisions.js";
import { linkTo } from "../shell/route.js";
import { Advice } from "./advice.js";
import { STEWARDS } from "./results.js";

const askForTag = (api: string): void =>
  ask({
    title: "Add a tag",
    action: "Add",
    body: <ConceptPicker label="Concept" name="concept" required canCreate />,
    submit: ({ concept }) => edit({ edit: "tag", api, concept }),
  });

export function ApiPage(found: OutputOf<"api">): VNode {
  const {
    iri: api,
    label,
    source,
    url,
    specification,
    endpoints = [],
    license,
    description,
    concepts,
    topics,
    hiddenBy,
  } = found;
  const stewards = Object.entries(STEWARDS).map(([field, title]) => {
    const name = found[field as keyof typeof STEWARDS];
    return name && <a href={linkTo("catalogue", { [field]: name })}>{`${title}: ${name}`}</a>;
  });
  const addresses = [
    outsideLink(url),
    specification && outsideLink(specification, "Specification"),
    endpoints[0] && ["Endpoint: ", outsideLink(endpoints[0])],
    license && ["Licence: ", outsideLink(license)],
  ];
  const tags = concepts.map(({ iri: concept, label: tag }) => ({
    label: tag,
    href: linkTo("catalogue", { concept }),
    removal: { label: `Remove the tag ${tag}`, run: () => edit({ edit: "untag", api, concept }) },
  }));
  return (
    <article class="page stack loose">
      <Heading title={label} facts={[`From ${source}`, ...stewards, linkedData(api), ...addresses]}>
        {hiddenBy.length > 0 && (
          <p class="banner">
            <b>Hidden from the public</b> by the rule {hiddenBy.map((rule) => `“${rule}”`).join(" and ")}
          </p>
        )}
        <p class="description prose" dir="auto">
          {description || <span class="quiet">It has no description.</span>}
        </p>
        <div class="row">
          {chips(tags)}
          <Button class="bare small" run={() => askForTag(api)}>
            <Icon name="plus" /> Add a tag
          </Button>
        </div>
      </Heading>
      <Advice subject={{ api }} shares={topics} />
    </article>
  );
}
