import { exactly, type TextComparison } from "../../model/assignment.ts";
import type { Value } from "../../model/call.ts";
import type { Finding } from "../../model/finding.ts";
import { valuesAgree } from "../values.ts";
import type { PlayedCall } from "./judge-result.ts";
import { diffValues, isFarLarger, withTypesOf } from "./show-values.ts";
import { brief, inLanguage, stepTitle } from "./wording.ts";

/** What is wrong with the first argument that the last step left otherwise than expected. */
export function judgeArguments(
  call: PlayedCall,
  wanted: readonly Value[],
  comparison: TextComparison,
): Finding | undefined {
  const { steps, report, notation } = call;
  const step = steps[report.step];
  for (const [at, actual] of (report.arguments ?? []).entries()) {
    const [before, after] = [step?.args[at], wanted[at]];
    if (!step || !before || !after) continue;
    const [given, expected] = [inLanguage(before, notation), inLanguage(after, notation)];
    if (valuesAgree(expected, actual, comparison)) continue;
    const title = stepTitle(step);
    const argument = step.args.length === 1 ? "its argument" : `its argument number ${at + 1}`;
    if (isFarLarger(actual, expected))
      return { kind: "output", message: `${title} made ${argument} far too large.` };
    const shown = withTypesOf(actual, expected);
    const diffs = [diffValues(`Argument ${at + 1} after the call`, shown, actual, notation)];
    const found = (problem: string, hint: string): Finding => {
      const message = `${title} ${problem}.`;
      return { kind: "output", message, diagnosis: message, hint, diffs };
    };
    if (valuesAgree(expected, given, exactly))
      return found(`changed ${argument}, but must leave it as it was`, "Work on a copy.");
    if (!valuesAgree(given, actual, exactly)) {
      const message = `${title} left ${argument} as ${brief(actual, notation)}, where ${brief(shown, notation)} is expected.`;
      return { kind: "output", message, diffs };
    }
    const hint = "Change the object that was passed. Giving its name a new value does not do that.";
    const { outcome } = report;
    if (outcome.kind === "returned" && valuesAgree(expected, outcome.value, comparison))
      return found(`returned the answer, but must change ${argument}`, hint);
    return found(`left ${argument} as it was, but must change it`, hint);
  }
  return undefined;
}
