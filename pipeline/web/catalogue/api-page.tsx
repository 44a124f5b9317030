import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ConceptPicker } from "../parts/concept-picker.js";
import { Dialog } from "../parts/dialog.js";
import { Icon, IconButton } from "../parts/icon.js";
import { OutsideLink } from "../parts/outside-link.js";
import { Await } from "../parts/states.js";
import { edit } from "../shell/decisions.js";
import { notifyFailure } from "../shell/notices.js";
import { useCall } from "../shell/project.js";
import { linkTo } from "../shell/route.js";
import { SimilarApis, SuggestedTags, TopicShares } from "./advice.js";

function TagDialog({ api, onClose }: { api: string; onClose(): void }): VNode {
  const [concept, setConcept] = useState("");
  return (
    <Dialog title="Add a tag" action="Add" onSubmit={() => edit({ edit: "tag", api, concept })} onClose={onClose}>
      <ConceptPicker label="Concept" onChange={setConcept} isRequired />
    </Dialog>
  );
}

export function ApiPage({ name }: { name: string }): VNode {
  const [isTagging, setTagging] = useState(false);
  return (
    <Await loaded={useCall("api", { api: name })}>
      {({ iri: api, label, source, url, description, concepts, topics }) => (
        <article class="page stack loose">
          <header class="stack">
            <h1>{label}</h1>
            <p class="quiet">
              From {source} · <a href={`resource?${new URLSearchParams({ iri: api })}`}>Linked data</a>
              {url && [" · ", <OutsideLink key={url} to={url} />]}
            </p>
            <p class="description prose" dir="auto">
              {description || <span class="quiet">It has no description.</span>}
            </p>
            <p class="chips">
              {concepts.map(({ iri: concept, label: tag }) => (
                <span key={concept} class="chip">
                  <a href={linkTo("catalogue", { concept })}>{tag}</a>
                  <IconButton
                    name="close"
                    label={`Remove the tag ${tag}`}
                    onClick={() => edit({ edit: "untag", api, concept }).catch(notifyFailure)}
                  />
                </span>
              ))}
              <button type="button" class="bare small" onClick={() => setTagging(true)}>
                <Icon name="plus" /> Add a tag
              </button>
            </p>
          </header>
          <div class="halves">
            <div class="stack loose">
              <TopicShares shares={topics} />
              <SuggestedTags subject={{ api }} />
            </div>
            <SimilarApis subject={{ api }} />
          </div>
          {isTagging && <TagDialog api={api} onClose={() => setTagging(false)} />}
        </article>
      )}
    </Await>
  );
}
