import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const needServices = "test/**/*.service.test.js";
/** These replace modules, so they cannot share them with the others. */
const withMocks = ["test/server/public-exports.test.js", "test/trained/embeddings.test.js"];
const common = { testTimeout: 180_000, hookTimeout: 180_000, setupFiles: ["test/support/setup.js"] };

/** The built code runs as it is. Through Vite, every call to an import is slower. `pretest` builds it. */
const built = {
  alias: [{ find: /^(?:\.\.\/)+pipeline\/(?!web\/)/, replacement: fileURLToPath(new URL("dist/", import.meta.url)) }],
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.js"],
          exclude: [needServices, ...withMocks],
          isolate: false,
          env: { COMMANDS_IN_PROCESS: "1" },
          ...built,
          ...common,
        },
      },
      { test: { name: "unit-isolated", include: withMocks, ...common } },
      { test: { name: "services", include: [needServices], fileParallelism: false, ...built, ...common } },
    ],
  },
});
