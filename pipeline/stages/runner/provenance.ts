import { GraphWriter } from "../../rdf/graph-writer.js";
import { graphIri, prov, rdfs, tl, voidTerm } from "../../rdf/vocabulary.js";
import type { Graphs } from "../../store/graphs.js";
import { inputsOf } from "./plan.js";
import type { Stage } from "./stage.js";

/** A stage's run as a PROV-O activity. It carries no time, so that the same input gives the same graphs. */
export function provenanceOf(stage: Stage, graphs: Graphs): GraphWriter {
  const writer = new GraphWriter(`provenance:${stage.name}`);
  const activity = `${graphs.base}run/${stage.name}`;
  writer.type(activity, prov("Activity")).text(activity, rdfs("label"), stage.name);
  for (const key of stage.settings ?? []) {
    const value = graphs.settings[key];
    if (value === undefined) continue;
    const setting = `${activity}/${key}`;
    writer.link(activity, tl("setting"), setting);
    writer.text(setting, rdfs("label"), key).text(setting, prov("value"), `${value}`);
  }
  for (const { name } of graphs.entries(...inputsOf(stage).reads)) writer.link(activity, prov("used"), graphIri(name));
  for (const { name, triples } of graphs.entries().filter(({ name }) => name in stage.writes)) {
    const graph = graphIri(name);
    writer.type(graph, voidTerm("Dataset")).integer(graph, voidTerm("triples"), triples);
    writer.link(graph, prov("wasGeneratedBy"), activity);
  }
  return writer;
}
