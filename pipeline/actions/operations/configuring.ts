import { z } from "zod";
import { Settings } from "../../store/settings.js";
import { configure } from "../settings.js";
import { nothing, operation } from "./operation.js";

const { title, publisher, license } = Settings.shape;
const imprintOf = ({ title, publisher, license }: Settings) => ({ title, publisher, license });

/** The name under which the thesaurus goes out. */
export const CONFIGURING = {
  scheme: operation({
    summary: "Show the scheme's title, publisher and licence",
    access: "public",
    input: nothing,
    run: async (_, { view }) => imprintOf((await view.read()).settings),
  }),
  configureScheme: operation({
    summary: "Set the scheme's title, publisher or licence; null clears one",
    access: "write",
    input: z.strictObject({ title: title.nullable(), publisher: publisher.nullable(), license: license.nullable() }),
    run: async (changes, { project }) => imprintOf(await configure(project, changes)),
  }),
};
