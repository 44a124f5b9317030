import { readdirSync } from "node:fs";
import type { Stage } from "./stage.js";

const folder = new URL("../", import.meta.url);
const files = readdirSync(folder).filter((file) => /^[a-z-]+\.[jt]s$/.test(file));
const modules = await Promise.all(files.sort().map((file) => import(new URL(file, folder).href)));

export const STAGES: readonly Stage[] = modules.map((module) => module.default).filter(Boolean);
