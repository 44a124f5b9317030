import type { VNode } from "preact";
import type { TopicEntry } from "../../actions/topics.js";
import { Meter, Slider } from "../parts/controls.js";
import { counted, decimal, localName } from "../parts/format.js";
import { OutsideLink } from "../parts/outside-link.js";
import { adjust, linkTo, shareIn, useRoute } from "../shell/route.js";
import { byRelevance } from "./relevance.js";

const WORDS_SHOWN = 20;

function Words({ wordWeights }: TopicEntry): VNode {
  const distinctiveness = shareIn(useRoute().parameters, "distinct", 0.4);
  const words = byRelevance(wordWeights, distinctiveness).slice(0, WORDS_SHOWN);
  const most = Math.max(...words.map(({ probability }) => probability));
  return (
    <section class="stack">
      <h3>Words</h3>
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
    </section>
  );
}

export function TopicPage({ topic }: { topic: TopicEntry }): VNode {
  const { label, concept, apis, link, npmi, umass, tags, tagIris, typicalApis } = topic;
  return (
    <article class="page stack loose">
      <header class="stack">
        <h1>{label}</h1>
        <p class="quiet">
          {counted(apis, "API")} · coherence {decimal(npmi)} NPMI, {decimal(umass, 0)} UMass ·{" "}
          <a href={linkTo("review", { concept })}>Concept</a>
          {link && [" · ", <OutsideLink key={link} to={link}>{`DBpedia: ${localName(link)}`}</OutsideLink>]}
        </p>
      </header>
      <div class="halves">
        <Words {...topic} />
        <div class="stack loose">
          <section class="stack">
            <h3>Tags</h3>
            <p class="chips">
              {tagIris.map((iri, index) => (
                <a key={iri} class="chip" href={linkTo("catalogue", { concept: iri })}>
                  {tags[index]}
                </a>
              ))}
            </p>
          </section>
          <section class="stack">
            <h3>Typical APIs</h3>
            <ul class="plain stack">
              {typicalApis.map(({ iri, label: name }) => (
                <li key={iri}>
                  <a href={linkTo("catalogue", { api: iri })}>{name}</a>
                </li>
              ))}
            </ul>
            <a class="quiet" href={linkTo("catalogue", { concept })}>
              All APIs under {label} →
            </a>
          </section>
        </div>
      </div>
    </article>
  );
}
