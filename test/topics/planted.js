import { seededRandom } from "../../pipeline/collections.js";

/** Documents drawn from topics "t0", "t1"…, where topic "t0" has the words "t0w0" to "t0w19", plus shared noise. */
export function plantedCorpus({ documents, topics, leastLabels = 1, noise = 0 }) {
  const random = seededRandom(1);
  const below = (limit) => Math.floor(random() * limit);
  return Array.from({ length: documents }, () => {
    const chosen = new Set();
    for (const wanted = leastLabels + below(4); chosen.size < wanted; ) chosen.add(`t${below(topics)}`);
    const labels = [...chosen];
    const word = () => (random() < noise ? `noise${below(200)}` : `${labels[below(labels.length)]}w${below(20)}`);
    return { labels, tokens: Array.from({ length: 30 }, word) };
  });
}
