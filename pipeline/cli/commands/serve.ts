import { defineCommand } from "../command.js";

export default defineCommand({
  command: "serve",
  describe: "Serve the workbench, SPARQL and linked data",
  options: (yargs) => yargs.options({ port: { type: "number", requiresArg: true, describe: "The port" } }),
  async run(args, { project, show }) {
    const { startServer } = await import("../../server/server.js");
    const { url } = await startServer(project, { port: args.port });
    show({ url }, () => `Serving ${url}`);
  },
});
