import { setFlagsFromString } from "node:v8";

// V8 optimises a function after some hundred calls. For a thousand cases that takes more CPU time
// than it ever saves, on cores that the programs need. Code that is really hot is still optimised.
const budgets = { usual: 67_584, patient: 1_000_000 };

// This is Node 20's. Later versions lack the flag, and would complain of it.
const hasBudget = process.versions.v8.startsWith("11.3.");

let depth = 0;

/** For a command that runs no programs, and does all of its work in JavaScript. */
export function keepUsualFlags(): void {
  depth++;
}

/**
 * V8 refuses cached code, also that of Node's own modules, unless its flags are as they were. So
 * they are the usual ones while `load` runs, and the optimiser is patient from then on.
 */
export function withUsualFlags<T>(load: () => T): T {
  if (depth++ === 0) setBudget(budgets.usual);
  try {
    return load();
  } finally {
    if (--depth === 0) setBudget(budgets.patient);
  }
}

function setBudget(budget: number): void {
  if (hasBudget) setFlagsFromString(`--interrupt-budget=${budget}`);
}
