import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";

export default async function (bench) {
  const [{ label }] = JSON.parse((await bench.spawn(["taxonomy", "--json"])).stdout);
  const entity = readFileSync(new URL("../../examples/catalog-info.yaml", import.meta.url), "utf8").split("---")[0];
  writeFileSync(
    join(bench.folder, "one.yaml"),
    entity.replace(/tags:.*(?=\nspec)/s, `tags: ${JSON.stringify([label])}`),
  );
  await bench.command("check one file, first after a change", ["check", "one.yaml"]);
  await bench.command("check one file", ["check", "one.yaml"], { repeat: 5 });

  const copy = join(bench.folder, `copy${extname(bench.catalogue)}`);
  copyFileSync(bench.catalogue, copy);
  await bench.command("check the catalogue", ["check", copy, "--ignore", "untagged-api"]);
  await bench.command("apply to the catalogue", ["apply", copy, "--write"]);
}
