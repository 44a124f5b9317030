import { dirname } from "node:path";
import { expect, test } from "vitest";
import { Judge, readGold } from "../../build/fit/gold.js";
import { workspace } from "../support/project.js";

const { write } = workspace();
const concepts = ["media", "audio", "songs", "film", "unjudged"].map((label) => ({ iri: label, labels: [label] }));
const edges = [
  { child: "songs", parent: "unjudged" },
  { child: "unjudged", parent: "media" },
  { child: "film", parent: "audio" },
];

test("both forms of gold give the score that is worked out by hand", () => {
  write("gold/tags.txt", "Media\nAudio\nMusic\nSong\nFilm\n");
  const pairs = [
    "song\tmusic\tsame",
    ...["audio\tmedia", "music\taudio", "music\tmedia", "film\tmedia"].map((pair) => `${pair}\tbroader`),
  ];
  const folder = dirname(write("gold/gold.tsv", ["tag\tother\trelation", ...pairs].join("\r\n")));
  const file = write("labels.txt", "# A comment\nMedia\nAudio: Media\nMusic = Song: Audio\nFilm: Media\n");
  // One of two edges is right, and it places one of three tags.
  for (const path of [folder, file])
    expect(new Judge(readGold(path), concepts).score(edges)).toEqual({
      precision: 1 / 2,
      coverage: 1 / 3,
      f: expect.closeTo(0.4),
    });
});

test("a parent that is not listed is refused", () => {
  expect(() => readGold(write("bad.txt", "Audio: Media\n"))).toThrow(/bad.txt: "medi\w+" is in a pair/);
});
