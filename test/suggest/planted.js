import { seededRandom } from "../../pipeline/collections.js";
import { trainModel } from "../../pipeline/suggest/model/train.js";
import { Suggester } from "../../pipeline/suggest/suggester.js";
import { buildTextIndex, TextIndex } from "../../pipeline/suggest/text/text-index.js";

export const SUBJECTS = {
  Weather: "forecast rain wind temperature storm humidity snow",
  Payments: "card refund checkout invoice merchant charge wallet",
  Music: "song album artist playlist lyrics band track",
  Hotels: "room guest lodging reservation suite hostel night",
  Maps: "route street tile geocode address direction atlas",
};
export const LABELS = Object.keys(SUBJECTS);
const FILLER = "service provides developers access results simple platform returns".split(" ");

/** APIs that take the subjects in turn. A share `stray` of their telling words come from any subject. */
export function plantedApis(count, { seed = 1, stray = 0, words = 4 } = {}) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, (_, index) => {
    const label = LABELS[index % LABELS.length];
    const telling = () => pick(SUBJECTS[random() < stray ? pick(LABELS) : label].split(" "));
    const description = Array.from({ length: words }, () => `${telling()} ${pick(FILLER)}`).join(" ");
    return { id: `${seed}-${index}`, description, tags: [label] };
  });
}

export function taggingOf(apis) {
  const labels = [...new Set([...LABELS, ...apis.flatMap(({ tags }) => tags)])];
  const numbered = (tags = []) => tags.map((tag) => labels.indexOf(tag));
  return {
    labels: labels.map((label) => [label]),
    tags: apis.map(({ tags }) => numbered(tags)),
    rejected: apis.map(({ rejected }) => numbered(rejected)),
  };
}

export const indexOf = (apis) => new TextIndex(buildTextIndex(apis));

export function trained(apis) {
  const [index, tagging] = [indexOf(apis), taggingOf(apis)];
  const model = trainModel(index, tagging);
  return { index, tagging, model, suggester: new Suggester(index, model, tagging) };
}
