import type { VNode } from "preact";
import type { TopicEntry } from "../../actions/topics.js";
import { chips } from "../parts/chips.js";
import { Meter, Slider } from "../parts/controls.js";
import { counted, decimal, localName } from "../parts/format.js";
import { Heading, Part } from "../parts/layout.js";
import { outsideLink } from "../parts/links.js";
import { adjust, linkTo, shareIn, useRoute } from "../shell/route.js";
import { byRelevance } from "./relevance.js";

const WORDS_SHOWN = 20;

function Words({ wordWeights }: TopicEntry): VNode {
  const distinctiveness = shareIn(useRoute().parameters, "distinct", 0.4);
  const words = byRelevance(wordWeights, distinctiveness).slice(0, WORDS_SHOWN);
  const most = Math.max(...words.map(({ probability }) => probability));
  return (
    <Part title="Words">
      <Slider
        label="Order the words from most frequent to most distinctive"
        before="Frequent"
        after="Distinctive"
        value={distinctiveness}
        onInput={(distinct) => adjust({ distinct })}
      />
      <ol class="plain bars" aria-label="Words">
        {words.map(({ word, probability, corpusProbability }) => (
          <li key={word}>
            <span class="clipped">{word}</span>
            <Meter share={probability / most} />
            <span
              class="count"
              title="Its share of the topic’s words, and how many times its share of all words that is"
            >
              {decimal(100 * probability, 1)}% · ×{decimal(probability / corpusProbability, 1)}
            </span>
          </li>
        ))}
      </ol>
    </Part>
  );
}

export function TopicPage({ topic }: { topic: TopicEntry }): VNode {
  const { label, concept, apis, link, npmi, umass, tags, tagIris, typicalApis } = topic;
  const facts = [
    counted(apis, "API"),
    `coherence ${decimal(npmi)} NPMI, ${decimal(umass, 0)} UMass`,
    <a href={linkTo("review", { concept })}>Concept</a>,
    link && outsideLink(link, `DBpedia: ${localName(link)}`),
  ];
  return (
    <article class="page stack loose">
      <Heading title={label} facts={facts} />
      <div class="halves">
        <Words {...topic} />
        <div class="stack loose">
          <Part title="Tags">
            {chips(tagIris.map((iri, index) => ({ label: tags[index], href: linkTo("catalogue", { concept: iri }) })))}
          </Part>
          <Part title="Typical APIs">
            {typicalApis.map(({ iri, label: name }) => (
              <a key={iri} href={linkTo("catalogue", { api: iri })}>
                {name}
              </a>
            ))}
            <a class="quiet" href={linkTo("catalogue", { topic: label })}>
              All {counted(apis, "API")} of this topic →
            </a>
          </Part>
        </div>
      </div>
    </article>
  );
}
