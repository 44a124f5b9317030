import { workerData } from "node:worker_threads";
import { followSteps } from "./sweeps.js";

followSteps(workerData);
