export { GraderError, UsageError } from "./model/errors.ts";
