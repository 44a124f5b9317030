import { defineConfig } from "vitest/config";

const needServices = "test/**/*.service.test.js";
const patience = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.js"], exclude: [needServices], ...patience } },
      { test: { name: "services", include: [needServices], fileParallelism: false, ...patience } },
    ],
  },
});
