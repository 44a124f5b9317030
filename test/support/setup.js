// Test files share their modules, so this file, which runs before each of them, is the one that can add a hook to all.
import { afterAll } from "vitest";
import { cleanUps } from "./clean-up.js";

afterAll(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});
