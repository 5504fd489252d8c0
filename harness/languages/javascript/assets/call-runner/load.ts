import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { RaisedError } from "../../../../model/call-report.ts";
import { Abort, describeError } from "./encode.ts";

/** The student's file, as far as its top-level code got. */
export interface Loaded {
  find(name: string): unknown;
  names(): string[];
  error?: RaisedError;
  exportedOnly?: boolean;
}

// Comments, and then the directive, which counts only as a file's first statement.
const strictStart = /^(?:\s|\/\/.*\n|\/\*(?:(?!\*\/)[\s\S])*\*\/)*["']use strict["']/;
const declarations = /\b(?:class|function\*?|const|let|var)\s+([\w$]+)/g;

/**
 * A module that throws has no exports, and a plain script never has any. So the file gets a new
 * first statement, on its first line, that hands over a way into its own scope.
 */
export async function loadEntry(entry: string): Promise<Loaded> {
  const original = readFileSync(entry, "utf8");
  const source = original.replace(/^#!/, "//");
  const directive = strictStart.test(source) ? '"use strict";' : "";
  writeFileSync(entry, `${directive}__casegrade(function(){return eval(arguments[0])});${source}`);
  const builtIn = Object.getOwnPropertyDescriptors(globalThis);
  let evaluate: ((code: string) => unknown) | undefined;
  Reflect.set(globalThis, "__casegrade", (given: typeof evaluate) => {
    evaluate = given;
    writeFileSync(entry, original);
  });
  const inScope = (name: string): unknown => {
    try {
      const found = evaluate?.(name);
      const global = Object.hasOwn(builtIn, name) ? builtIn[name] : undefined;
      return global && found === (global.value ?? global.get?.call(globalThis)) ? undefined : found;
    } catch {
      return undefined;
    }
  };
  let namespace: unknown;
  const exported = (): object[] =>
    [namespace, inScope("module.exports"), Object(namespace).default].map(Object);
  const loaded: Loaded = {
    find(name) {
      const own = inScope(name);
      const holder = exported().find((each) => Object.hasOwn(each, name));
      const found = holder
        ? Reflect.get(holder, name)
        : (own ?? exported().find((each) => typeof each === "function" && each.name === name));
      loaded.exportedOnly ||= found !== own;
      return found;
    },
    names: () => [
      ...exported().flatMap(Object.keys),
      ...[...source.matchAll(declarations)].flatMap(([, name = ""]) => (inScope(name) ? name : [])),
    ],
  };
  // What the top-level code left running may fail later, and that costs nothing either.
  process.on("uncaughtException", (error) => {
    loaded.error ??= describeError(error);
  });
  try {
    namespace = await settled(import(pathToFileURL(entry).href));
  } catch (error) {
    loaded.error = describeError(error);
  }
  return loaded;
}

/** Node ends quietly when it has nothing left to do, even if a promise is still pending. */
export function settled<T>(promise: PromiseLike<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Abort("a promise that never settled"));
    process.once("beforeExit", giveUp);
    Promise.resolve(promise)
      .then(resolve, reject)
      .finally(() => process.off("beforeExit", giveUp));
  });
}
