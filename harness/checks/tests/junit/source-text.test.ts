import { expect, test } from "vitest";
import { treeOf } from "../../../model/files.ts";
import { librariesUsedBy } from "./libraries.ts";
import { statementAt } from "./source-text.ts";

const source = `class T {
  void test() {
    // Set up; then ask (twice
    String text = "a;{(";
    assertThat(split(text, ';', new int[] {1}))
        .allMatch(part -> { return ok(part); })
        .hasSize(2);
  }
}`;

test("a statement is found from any of its lines, whatever its literals and comments hold", () => {
  expect(statementAt(source, 4)).toBe('String text = "a;{(";');
  for (const line of [5, 6, 7])
    expect(statementAt(source, line)).toMatch(
      /^assertThat.*\n {4}\.allMatch.*\n {4}\.hasSize\(2\);$/,
    );
});

test.each([
  ["import org.junit.*;", ["JUnit 4"]],
  ["import org.junit.jupiter.api.*; // import org.mockito.*;", ["JUnit 5"]],
  ['class T { @org.junit.Test void t() { f("org.assertj.core.api"); } }', ["JUnit 4"]],
  ["import com.gradescope.jh61b.grader.GradedTest;", ["jh61b"]],
  ["package com.gradescope.jh61b.grader; import com.gradescope.jh61b.junit.*;", []],
])("the libraries of %s", (text, names) => {
  expect(librariesUsedBy(treeOf({ "T.java": text })).map(({ name }) => name)).toEqual(names);
});
