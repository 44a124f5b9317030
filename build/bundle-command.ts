// Run by the build. A short command spends most of its time loading modules, so it runs from a bundle of the built code.
import { readdirSync, readFileSync } from "node:fs";
import { build } from "vite";
import { packageFile } from "#pipeline/package-files.js";

const FOLDER = "dist/command";

/** The packages that most commands load. The others stay as they are installed. */
const INCLUDED = [
  "yargs",
  "zod",
  "string-width",
  "entities",
  "stemmer",
  "fastest-levenshtein",
  "ml-matrix",
  "sparqljs",
];
const { dependencies } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

const workers = readdirSync(packageFile("pipeline"), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) => [...readFileSync(packageFile(`pipeline/${file}`), "utf8").matchAll(/new Thread.*?\("(.+?)"/g)])
  .map(([, module]) => module);

await build({
  configFile: false,
  root: packageFile("dist"),
  logLevel: "warn",
  define: { BUNDLE_FOLDER: JSON.stringify(FOLDER) },
  ssr: { noExternal: true, external: Object.keys(dependencies).filter((name) => !INCLUDED.includes(name)) },
  // It finds the package's folder from its own place.
  plugins: [
    {
      name: "package-files",
      enforce: "pre",
      resolveId: (id) =>
        id.endsWith("/package-files.js") ? { id: "#pipeline/package-files.js", external: true } : null,
    },
  ],
  build: {
    ssr: true,
    target: "node20",
    outDir: packageFile(FOLDER),
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: Object.fromEntries(
        ["cli/command-line", "threads", ...workers].map((name) => [name, packageFile(`dist/${name}.js`)]),
      ),
      output: { chunkFileNames: "[name]-[hash].js", minify: { mangle: false, compress: false } },
    },
  },
});
