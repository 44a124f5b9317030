import { expect, onTestFinished, test } from "vitest";
import { run } from "../../pipeline/actions/run.js";
import { startVirtuoso } from "../support/virtuoso.js";
import { AS_OWNER, serve, smallProject, TOKEN } from "./support.js";

// Virtuoso 7.2.5 can stop by itself in this test, rarely and for no known cause. No other failure is tried again.
const retry = { count: 1, condition: /ECONNREFUSED/ };

test("a project in an external store is served with the same public view", { retry }, async () => {
  const virtuoso = await startVirtuoso();
  onTestFinished(() => virtuoso.stop());
  Object.assign(process.env, { TAGLOOM_STORE_USER: virtuoso.user, TAGLOOM_STORE_PASSWORD: virtuoso.password });
  const { project } = await smallProject();
  await run(project, { settings: { store: virtuoso.endpoint, hide: ["Payments", "Travel"] } });
  const server = await serve(project, { public: true, token: TOKEN });

  for (const pattern of ["?api a dcat:DataService", "GRAPH ?g { ?api a dcat:DataService }"]) {
    expect(await server.column(`SELECT ?api { ${pattern} }`, AS_OWNER)).toHaveLength(6);
    expect(await server.column(`SELECT ?api { ${pattern} }`)).toContain(`${server.url}api/shop/cc`);
  }
  for (const pattern of ["?s ?p ?o", "GRAPH ?g { ?s ?p ?o }"]) {
    expect((await server.sparql(`SELECT * { ${pattern} }`)).text).not.toMatch(/invoices|originalRecord|virtrdf/);
  }
  // Virtuoso would run these as SQL, with the project's account.
  expect((await server.sparql("SELECT (<bif:length>('abc') AS ?size) {}")).status).toBe(400);
  await server.close();
});
