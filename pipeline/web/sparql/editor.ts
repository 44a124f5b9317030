import Yasgui from "@zazuko/yasgui";
import "@zazuko/yasgui/build/yasgui.min.css";
import { PREFIXES } from "../../rdf/vocabulary.js";

interface Modes {
  defineMode(name: string, create: (config: object) => object): void;
  getMode(config: object, name: string): { startState(): object };
}

// SPARQL as this server reads it, with the built-in prefixes declared.
const modes = Yasgui.Yasqe as unknown as Modes;
modes.defineMode("tagloom", (config) => {
  const sparql = modes.getMode(config, "sparql11");
  return { ...sparql, startState: () => ({ ...sparql.startState(), prefixes: { ...PREFIXES } }) };
});

/** YASGUI on this server's endpoint and no other. */
export function createEditor(parent: HTMLElement, firstQuery: string): Yasgui {
  const endpoint = new URL("sparql", document.baseURI).href;
  // The completers for classes and properties ask a public service, and the one for prefixes declares other people's.
  Yasgui.Yasqe.defaults.autocompleters = ["variables"];
  Yasgui.Yasqe.defaults.mode = "tagloom";
  Yasgui.Yasqe.defaults.value = firstQuery;
  Yasgui.Yasqe.defaults.requestConfig = { ...Yasgui.Yasqe.defaults.requestConfig, endpoint };
  Yasgui.Yasr.defaults.plugins.table.dynamicConfig = { compact: true };
  // Results are private, so the browser keeps none.
  Yasgui.Yasr.defaults.maxPersistentResponseSize = 0;
  return new Yasgui(parent, {
    requestConfig: { ...Yasgui.defaults.requestConfig, endpoint },
    endpointCatalogueOptions: { ...Yasgui.defaults.endpointCatalogueOptions, getData: () => [] },
    persistenceId: `tagloom ${endpoint}`,
    populateFromUrl: false,
    autofocus: false,
  });
}

/** Shows a query in the tab with its name and text, or in a new one, so that nothing the user typed is lost. */
export function openQuery(editor: Yasgui, name: string, text: string): void {
  const known = Object.values(editor._tabs).find(
    (tab) => tab.getName() === name && tab.getPersistedJson().yasqe.value === text,
  );
  if (known) editor.selectTabId(known.getId());
  else editor.addTab(true, { ...Yasgui.Tab.getDefaults(editor), name, yasqe: { value: text } });
}
