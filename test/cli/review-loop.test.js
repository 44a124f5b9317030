import { PassThrough, Writable } from "node:stream";
import { expect, test } from "vitest";
import { decisions } from "../../pipeline/actions/decisions.js";
import { Review } from "../../pipeline/cli/review-loop.js";
import { garden } from "../support/garden.js";

/** Answers each prompt in turn, and gives the screen and the number of saved decisions at each prompt. */
async function review(project, answers) {
  const [input, saved] = [new PassThrough(), []];
  let screen = "";
  const output = new Writable({
    write(chunk, _, done) {
      screen += chunk;
      done();
      if (!/quit\n$|\[n\] no\n$|back\): $/.test(`${chunk}`)) return;
      decisions(project).then(
        ({ length }) => saved.push(length) && (answers.length ? input.write(answers.shift()) : input.end()),
      );
    },
  });
  await new Review(project, { input, output }, { threshold: 0 }).run();
  return { screen, saved };
}

test("each key is saved before the next question, and undo takes back a decision or a skip", async () => {
  const { project } = await garden();
  const { screen, saved } = await review(project, ["c", "s", "u", "y", "u", "i", "=", "q"]);
  expect(saved).toEqual([0, 1, 1, 1, 2, 1, 2, 3]);
  const claims = screen.match(/^0\.\d\d .*/gm);
  expect([claims[3], claims[5]]).toEqual([claims[1], claims[1]]);
  expect((await decisions(project)).map(({ type, kind }) => kind ?? type)).toEqual(["kind-of", "instance-of", "same"]);
  expect(screen).toContain("3 decisions saved.");
});

test("a rejection offers the next best parents, and a number takes one at once", async () => {
  const { project } = await garden();
  const { screen } = await review(project, ["n", "1", "1", "q"]);
  const [refused, taken, ...third] = await decisions(project);
  expect([refused.verdict, taken.verdict, taken.child]).toEqual(["reject", "accept", refused.child]);
  expect(screen).toContain(`belong under one of these?\n[1] ${taken.parent}`);
  expect(third.map(({ verdict }) => verdict)).toEqual(["reject", "accept"]);
});

test("keys typed ahead decide nothing unseen, and the end of input ends the session", async () => {
  const { project } = await garden();
  await review(project, ["xyyyy"]);
  expect(await decisions(project)).toHaveLength(1);
});

test("another parent turns the proposed one down, and an unknown name is confirmed first", async () => {
  const { project } = await garden();
  await review(project, ["p", "shurb\n", "n", "p", "shrub\n", "y", "q"]);
  const [first, second, ...rest] = await decisions(project);
  expect([first.verdict, second.verdict, second.child, second.parent, rest]).toEqual([
    "reject",
    "accept",
    first.child,
    "shrub",
    [],
  ]);
});

test("without a terminal the command points to `decide`", async () => {
  const { spawned } = await garden();
  expect(await spawned("review")).toMatchObject({ code: 2, stderr: expect.stringContaining("decide FILE") });
});
