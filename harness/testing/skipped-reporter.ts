/** Names the tests that were skipped, which vitest's own summary only counts. */
export default class SkippedReporter {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    if (skipped.length === 0) return;
    const names = skipped.map((test) => `  ${test.module.relativeModuleId} > ${test.fullName}\n`);
    process.stderr.write(`\nSkipped:\n${names.join("")}`);
  }
}
