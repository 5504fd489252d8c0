export { judgeEnding } from "./judge-ending.ts";
export { judgeOutput } from "./judge-output.ts";
