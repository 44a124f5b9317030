import { assertLink, LINK_GRAPHS, readLinks } from "../graphs/links.js";
import { readTopics, TOPIC_GRAPHS } from "../graphs/topics.js";
import { isAsserted } from "../linking/link.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "topic-links",
  title: "Linking topics",
  when: "every-change",
  reads: [...LINK_GRAPHS, ...TOPIC_GRAPHS.oel],
  writes: { "topic-links": "public" },
  async compute({ graphs, output }) {
    const graph = output("topic-links");
    const topics = await readTopics(graphs, "oel");
    for (const link of (await readLinks(graphs)).filter(isAsserted)) {
      const topic = topics.get(link.concept);
      if (!topic) continue;
      // A topic is a statistical stand-in for its top concept, so it matches nothing exactly.
      const ofTopic = link.relation === "exact" ? { ...link, relation: "close" as const } : link;
      assertLink(graph, graphs.base, ofTopic, topic.iri);
    }
  },
};

export default stage;
