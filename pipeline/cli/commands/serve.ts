import { defineCommand } from "../command.js";
import { amount, list, text } from "../options.js";
import { count, warn } from "../output.js";
import { FILTER_OPTIONS } from "../setting-options.js";

export default defineCommand({
  command: "serve",
  describe: "Serve the workbench, SPARQL, linked data and the JSON API",
  options: (yargs) =>
    yargs.options({
      port: amount("The port (default 4747; 0 takes a free one)"),
      host: text("The address to listen on (default 127.0.0.1)"),
      public: { type: "boolean", describe: "Let anyone read the catalogue, taxonomy, topics and links" },
      token: text("The secret that makes a client the owner (default $TAGLOOM_TOKEN)"),
      base: text("The address that users see, such as https://example.org/apis/"),
      title: text("The site's name (default: the scheme's title)"),
      "allow-service": list("A host that SERVICE in a query may reach"),
      timeout: amount("A query's time limit in seconds (default 30)"),
      "max-result": amount("A result's size limit in megabytes (default 64)"),
      ...FILTER_OPTIONS,
    }),
  async run(args, { project, show }) {
    const { changeFilter, filterState } = await import("../../actions/public-view.js");
    const { startServer } = await import("../../server/server.js");
    await changeFilter(project, { hide: args.hide, unhide: args.unhide });
    const token = args.token ?? (process.env.TAGLOOM_TOKEN || undefined);
    const { url, base } = await startServer(project, {
      port: args.port,
      host: args.host,
      public: args.public,
      token,
      base: args.base,
      title: args.title,
      allowedHosts: args.allowService,
      timeoutSeconds: args.timeout,
      maxResultMegabytes: args.maxResult,
      onFault: (error) => warn(`tagloom: ${process.env.TAGLOOM_DEBUG ? error.stack : error.message}`),
    });
    // A signal would end the process without its exit handlers, which remove the workbench's unused uploads.
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit());
    const hiddenApis = args.public && project.exists() ? (await filterState(project)).apis.size : 0;
    const audience = args.public
      ? `Public and read-only${hiddenApis ? `, with ${count(hiddenApis, "API")} hidden` : ""}.`
      : `Private: it answers only ${token ? "to the token" : "this machine"}.`;
    show({ url, base, sparql: `${url}sparql`, public: args.public ?? false, hiddenApis }, () => [
      `Serving ${project.folder}`,
      ...(token || !args.public ? [`  Workbench    ${url}${token ? "sign-in" : ""}`] : []),
      `  Linked data  ${url}${args.public ? "" : "about"}${base === url ? "" : ` (its IRIs start with ${base})`}`,
      `  SPARQL       ${url}sparql`,
      `  JSON API     ${url}openapi.json`,
      `${audience} Stop it with Ctrl+C.`,
    ]);
  },
});
