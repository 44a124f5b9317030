import { defineConfig } from "vite";

const common = { emptyOutDir: true, minify: true, license: { fileName: "licenses.md" } };

export default defineConfig({
  // Relative, so that the page works under any sub-path.
  base: "./",
  logLevel: "warn",
  builder: {},
  environments: {
    client: {
      build: {
        ...common,
        outDir: "../../dist/web",
        assetsDir: "workbench/assets",
        // YASGUI is one large file, with a JSON fallback for old browsers that would call eval.
        chunkSizeWarningLimit: 1200,
        rolldownOptions: { checks: { eval: false } },
      },
    },
    // The one script of a published site.
    site: {
      consumer: "client",
      build: {
        ...common,
        outDir: "../../dist/web/site",
        rolldownOptions: { input: "site/search.ts", output: { entryFileNames: "search.js" } },
      },
    },
    // The same components and charts for Node, with all that they need, which `tagloom report` loads.
    ssr: {
      resolve: { noExternal: true },
      build: { ...common, outDir: "../../dist/web/report", rolldownOptions: { input: "report/render.tsx" } },
    },
  },
});
