import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { capacityUnder } from "../host/machine.ts";
import { GB, MB } from "../model/limits.ts";
import { folderWith } from "../testing/folders.ts";
import { defaultJobs } from "./default-jobs.ts";

const containers = {
  "version 2": {
    "proc/self/cgroup": "0::/\n",
    "sys/fs/cgroup/cpu.max": "50000 100000\n",
    "sys/fs/cgroup/memory.max": `${768 * MB}\n`,
  },
  "version 2, limited further up": {
    "proc/self/cgroup": "0::/course/job\n",
    "sys/fs/cgroup/course/cpu.max": "50000 100000\n",
    "sys/fs/cgroup/course/memory.max": `${768 * MB}\n`,
    "sys/fs/cgroup/course/job/cpu.max": "max 100000\n",
    "sys/fs/cgroup/course/job/memory.max": "max\n",
  },
  "version 1, as Docker mounts it": {
    "proc/self/cgroup": "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n",
    "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "50000\n",
    "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
    "sys/fs/cgroup/memory/memory.limit_in_bytes": `${768 * MB}\n`,
  },
};

test.each(Object.entries(containers))("reads the limits of a container: %s", (_, files) => {
  expect(capacityUnder(folderWith(files))).toEqual({ cores: 1, memory: 576 * MB });
});

test("takes the machine's own capacity where nothing is limited", () => {
  const unlimited = folderWith({
    "proc/self/cgroup": "1:cpu:/\n",
    "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "-1\n",
    "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
  });
  expect(capacityUnder(unlimited)).toEqual(capacityUnder(folderWith()));
  expect(capacityUnder(unlimited).cores).toBe(availableParallelism());
});

test("runs no more at once than can all reach the largest memory limit", async () => {
  const yaml = `run: "true"
cases: [{ expect: { exit: 0 } }, { limits: { memory: 1GB }, expect: { exit: 0 } }]`;
  const assignment = await loadAssignment(folderWith({ "assignment.yaml": yaml }));
  const jobs = [0.5, 3.5, 64].map((size) =>
    defaultJobs(assignment, { cores: 8, memory: size * GB }),
  );
  expect(jobs).toEqual([1, 3, 8]);
});
