import { describe, expect, test } from "vitest";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { gradeSubmission } from "../../grade/grade-submission.ts";
import { withGrader } from "../../grade/open-grader.ts";
import { feedbackLevels } from "../../model/execution.ts";
import { noFiles, treeOf } from "../../model/files.ts";
import { folderWith } from "../../testing/folders.ts";
import { canSandbox, run } from "../fixtures/back-ends.ts";
import { openSandbox } from "../open-sandbox.ts";

const assignment = `build: sh -c 'echo $$ >built-as'
run: sh work.sh
cases:
  - name: none
    feedback: none
    build: for i in $(seq 200); do (:); done; echo 0 >built-as
    args: ["200"]
    expect: { exit: 0 }
  - { name: limited, feedback: limited, args: ["100"], expect: { exit: 0 } }
  - { name: full, args: ["0"], expect: { exit: 0 } }
`;

// It fails if the process ids show that a case with a larger argument came before.
const script = `[ $$ -lt $(( $1 * 2 + 90 )) ] || [ $1 = 200 ] || exit 1
[ $(cat built-as) -lt 90 ] || exit 1
for i in $(seq $1); do (:); done`;

describe.runIf(canSandbox)("runs of which students see less", () => {
  test("leave no trace for other cases, or for the next submission", async () => {
    const loaded = await loadAssignment(folderWith({ "assignment.yaml": assignment }));
    const submission = { files: treeOf({ "work.sh": script }), notices: [] };
    await withGrader(loaded, { isolation: "sandbox", jobs: 1 }, async (grader) => {
      for (let round = 0; round < 2; round++) {
        const order = [];
        const onVerdict = ({ name }, { status }) => order.push(`${name} ${status}`);
        await gradeSubmission(grader, submission, { onVerdict });
        expect(order).toEqual(["full passed", "limited passed", "none passed"]);
      }
    });
  });

  test("are never followed by a more visible run in their namespaces", async () => {
    const { sandbox } = await openSandbox({ jobs: 2, isolation: "sandbox" });
    const workspace = sandbox.open(noFiles);
    const levels = Array.from({ length: 90 }, (_, at) => (at * at + (at >> 2)) % 3);
    const seen = await Promise.all(
      levels.map(async (level) => {
        const script = "readlink /proc/self/ns/pid; echo $$";
        const { out } = await run(workspace, script, { feedback: feedbackLevels[level] });
        const [namespace, pid] = out.split("\n");
        return { namespace, pid: Number(pid), level };
      }),
    );
    await sandbox.close();
    const namespaces = new Set(seen.map(({ namespace }) => namespace));
    expect(namespaces.size).toBeLessThanOrEqual(2 * feedbackLevels.length);
    for (const namespace of namespaces) {
      const inOrder = seen.filter((at) => at.namespace === namespace).sort((a, b) => a.pid - b.pid);
      const order = inOrder.map(({ level }) => level);
      expect(order).toEqual(order.toSorted());
    }
  });
});
