import { defineCommand } from "../command.js";
import { flag } from "../options.js";

export default defineCommand({
  command: "mcp",
  describe: "Serve the project to an agent, by the Model Context Protocol on standard input and output",
  options: (yargs) =>
    yargs.options({
      write: flag("Let the agent decide; its decisions never override yours"),
      public: flag("Show the agent only what the public sees"),
    }),
  async run(args, { project }) {
    const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
    const { mcpServer } = await import("../../mcp/server.js");
    const server = await mcpServer(project, { write: args.write, public: args.public });
    await server.connect(new StdioServerTransport());
  },
});
