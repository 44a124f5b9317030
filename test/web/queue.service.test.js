import { afterEach, expect, test } from "vitest";
import { decisions, proposals, reviewProgress, run, undo } from "../../pipeline/index.js";
import { EXAMPLE_CATALOGUE } from "../support/project.js";
import { eventually, workbench } from "../support/workbench.js";

const bench = workbench(({ project }) => run(project, { inputs: [EXAMPLE_CATALOGUE] }));
const { project, open, heading, pick, places, button } = bench;
const press = (key) => bench.page.keyboard.press(key);

afterEach(async () => {
  const ids = (await decisions(project)).map(({ id }) => id);
  if (ids.length) await undo(project, ids);
});

/** Opens the first proposal of the queue that passes the test. */
async function openProposal(passes) {
  const queue = await proposals(project, { top: 40, threshold: 0.3, type: ["is-a"] });
  const index = queue.findIndex(passes);
  await open("review?queue=is-a");
  await bench.page.reload();
  await bench.page.locator(`#listbox-row-${index}`).click();
  return queue[index];
}

test("lists the one queue in its order, and the share that is reviewed", async () => {
  const first = await proposals(project, { top: 10, threshold: 0.3 });
  await open("review");
  await eventually(async () => (await bench.page.locator(".listbox .object").allTextContents()).slice(0, 10)).toEqual(
    first.map(({ parent }) => parent),
  );
  await bench.shown(/^0% of [\d,]+ taggings reviewed/);
  await openProposal(({ childIri }) => childIri);
  await press("a");
  await button("Undo").waitFor();
  const { taggings, reviewed } = await reviewProgress(project);
  expect(reviewed).toBeGreaterThan(0);
  await bench.shown(`${Math.floor((1000 * reviewed) / taggings) / 10}% of ${taggings} taggings`);
});

test("offers the next best parents on the card of a rejected pair, where A decides nothing", async () => {
  const { child, parent, alternatives } = await openProposal((one) => one.alternatives.length > 0);
  await press("r");
  await heading(`Where does ${child} belong?`);
  await press("a");
  await press("1");
  await eventually(() => decisions(project)).toMatchObject([
    { child, parent, verdict: "reject" },
    { child, parent: alternatives[0].parent, verdict: "accept" },
  ]);
});

test("another parent that lies under the proposed one stays under it", async () => {
  const before = await places();
  const below = ({ child, parent }) =>
    Object.keys(before).find((label) => label !== child && before[label].endsWith(` ${parent}`));
  const proposal = await openProposal((one) => one.childIri && below(one));
  const named = below(proposal);
  await press("p");
  await pick(named);
  await button("Place").click();
  await eventually(async () => (await places())[proposal.child]).toContain(named);
  expect((await places())[named]).toBe(before[named]);
  expect(await decisions(project)).toMatchObject([{ verdict: "accept" }]);
});
