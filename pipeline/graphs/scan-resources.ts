import { Resource } from "../rdf/triple.js";
import type { Graphs } from "../store/graphs.js";

/** Visits the resources of a graph that has each one's triples together, without holding them all. */
export async function scanResources(graphs: Graphs, name: string, visit: (resource: Resource) => void): Promise<void> {
  let resource: Resource | undefined;
  await graphs.scan(name, (triple) => {
    if (resource?.iri === triple.subject) return void resource.triples.push(triple);
    if (resource) visit(resource);
    resource = new Resource(triple.subject, [triple]);
  });
  if (resource) visit(resource);
}
