import { expect, test } from "vitest";
import { nearAnyOf } from "../../../pipeline/taxonomy/spellings/near-labels.js";

const isNear = nearAnyOf(["IoT", "SDKs", "dev tools", "machinelearning", "onlnie payments", "load balancer"]);

test.each([
  "Internet of Things",
  "Software Development Kit",
  "Developer Tools",
  "Machine Learning",
  "Online Payment",
  "Load Balancing",
  "Geology",
])("%s may be one of the tags", (label) => expect(isNear(label)).toBe(true));

test.each(["Sedimentary rock", "Acute kidney injury"])("%s cannot", (label) => expect(isNear(label)).toBe(false));
