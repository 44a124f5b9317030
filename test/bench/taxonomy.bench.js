export default async function (bench) {
  await bench.command("check", ["check", "--json"]);
}
