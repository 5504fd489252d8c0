import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { casesOf } from "../../model/assignment.ts";
import { fileEntry } from "../../model/files.ts";
import { readUpload } from "../../submission/read-submission.ts";
import { folderWith } from "../../testing/folders.ts";
import { localBackend } from "./local-backend.ts";

test("an idle assignment's reference ends, and starts again when it is needed", async () => {
  const note = join(folderWith(), "pid");
  const folder = folderWith({
    "assignment.yaml":
      "run: sh main.sh\nreference: reference.ts\ncases: [{ stdin: a, expect: { stdout: a }, compare: { checker: any } }]",
    "reference.ts": `import { writeFileSync } from "node:fs";
      writeFileSync(${JSON.stringify(note)}, String(process.pid));
      export default { checkers: { any: () => ({ pass: true }) } };`,
  });
  const assignment = await loadAssignment(folder);
  const grader = await localBackend({ isolation: "best" }).open(assignment);
  onTestFinished(() => grader.close());
  const work = await readUpload(new Map([["main.sh", fileEntry("cat")]]), []);
  const judge = async () => {
    const { verdicts } = await grader.judge(work, casesOf(assignment));
    expect([...verdicts.values()]).toMatchObject([{ status: "passed" }]);
    return Number(readFileSync(note, "utf8"));
  };
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  const first = await judge();
  expect(await judge()).toBe(first);
  const [whenIdle] = timers.mock.calls.findLast(([, ms]) => ms === 30_000);
  whenIdle();
  await vi.waitFor(() => expect(() => process.kill(first, 0)).toThrow("ESRCH"), 10_000);
  expect(await judge()).not.toBe(first);
});
