import type { z } from "zod";
import { CONFIGURING } from "./operations/configuring.js";
import { DECIDING } from "./operations/deciding.js";
import { EXPLORING } from "./operations/exploring.js";
import { FINDING } from "./operations/finding.js";
import { IMPORTING } from "./operations/importing.js";
import type { Operation } from "./operations/operation.js";
import { PLACING } from "./operations/placing.js";
import { REVIEWING } from "./operations/reviewing.js";

const ROWS = { ...FINDING, ...REVIEWING, ...DECIDING, ...EXPLORING, ...IMPORTING, ...CONFIGURING, ...PLACING };

export type OperationName = keyof typeof ROWS;
export type OperationInput<Name extends OperationName> = z.input<(typeof ROWS)[Name]["input"]>;
export type OperationOutput<Name extends OperationName> = Awaited<ReturnType<(typeof ROWS)[Name]["run"]>>;

/** All that the JSON API, the workbench and agents can ask for. */
export const OPERATIONS: Record<OperationName, Operation> = ROWS;
