// The libraries that tests commonly use, and where Debian keeps them.
import { bytesAt, type FileTree, plainFiles } from "../../../model/files.ts";
import { codeOf } from "./source-text.ts";

export interface Library {
  name: string;
  /** Matches the start of a qualified name. */
  usedAs: RegExp;
  /** Jars that hold all of these paths have the library. */
  marks: string[];
  /** Absent where only the assignment can bring it. */
  debian?: { package: string; jars: string[] };
}

function library(name: string, usedAs: string, marks: string, debian?: string): Library {
  const [debianPackage, ...jars] = debian?.split(" ") ?? [];
  return {
    name,
    usedAs: new RegExp(`(?<![\\w.])(?:${usedAs.replaceAll(".", "\\.")})`),
    marks: marks.split(" "),
    debian: debianPackage ? { package: debianPackage, jars } : undefined,
  };
}

// The manifests of Debian's JUnit jars name the further ones that they need.
export const junit5 = library(
  "JUnit 5",
  "org.junit.jupiter.|org.junit.platform.|net.jqwik.",
  "org/junit/jupiter/api/ org/junit/jupiter/engine/ org/junit/platform/launcher/",
  "junit5 junit-jupiter-api junit-jupiter-engine junit-platform-launcher",
);

export const junit4 = library(
  "JUnit 4",
  "org.junit.(?!jupiter|platform)|junit.framework.|junit.extensions.",
  "org/junit/runner/ org/hamcrest/SelfDescribing",
  "junit4 junit4 hamcrest",
);

// biome-ignore format: a table
const libraries = [
  junit5,
  junit4,
  library("JUnit 5's params", "org.junit.jupiter.params.", "org/junit/jupiter/params/", "junit5 junit-jupiter-params"),
  library("JUnit 5's suites", "org.junit.platform.suite.", "org/junit/platform/suite/api/", "junit5 junit-platform-suite-api"),
  library("JUnit 5's runner", "org.junit.platform.runner.", "org/junit/platform/runner/", "junit5 junit-platform-runner junit4"),
  library("JUnit 5's migration support", "org.junit.jupiter.migrationsupport.", "org/junit/jupiter/migrationsupport/", "junit5 junit-jupiter-migrationsupport junit4"),
  library("Hamcrest", "org.hamcrest.(?!CoreMatchers|MatcherAssert|core.)", "org/hamcrest/Matchers.class", "libhamcrest-java hamcrest"),
  library("Hamcrest", "org.hamcrest.", "org/hamcrest/CoreMatchers", "libhamcrest-java hamcrest"),
  library("AssertJ", "org.assertj.core.", "org/assertj/core/", "libassertj-core-java assertj-core byte-buddy"),
  library("Mockito", "org.mockito.", "org/mockito/Mockito", "libmockito-java mockito-core byte-buddy byte-buddy-agent objenesis"),
  library("EasyMock", "org.easymock.", "org/easymock/", "libeasymock-java easymock byte-buddy byte-buddy-agent asm objenesis"),
  library("Truth", "com.google.common.truth.", "com/google/common/truth/", "libtruth-java truth guava junit4"),
  library("Guava", "com.google.common.(?!truth)", "com/google/common/collect/", "libguava-java guava"),
  library("Gson", "com.google.gson.", "com/google/gson/", "libgoogle-gson-java gson"),
  library("Jackson", "com.fasterxml.jackson.", "com/fasterxml/jackson/", "libjackson2-databind-java jackson-databind jackson-core jackson-annotations"),
  library("org.json", "org.json.(?!simple)", "org/json/JSONObject", "libandroid-json-org-java json-latest"),
  library("Commons Lang", "org.apache.commons.lang3.", "org/apache/commons/lang3/", "libcommons-lang3-java commons-lang3"),
  library("Commons IO", "org.apache.commons.io.", "org/apache/commons/io/", "libcommons-io-java commons-io"),
  library("Mockito's JUnit 5 extension", "org.mockito.junit.jupiter.", "org/mockito/junit/jupiter/"),
  library("jqwik", "net.jqwik.", "net/jqwik/"),
  library("JUnitParams", "junitparams.", "junitparams/"),
  library("System Rules", "org.junit.contrib.", "org/junit/contrib/"),
  library("EqualsVerifier", "nl.jqno.equalsverifier.", "nl/jqno/equalsverifier/"),
  library("Awaitility", "org.awaitility.", "org/awaitility/"),
  library("RxJava", "io.reactivex.", "io/reactivex/"),
  library("jh61b", "com.gradescope.jh61b.", "com/gradescope/jh61b/"),
  library("JGrade", "com.github.tkutcher.jgrade.", "com/github/tkutcher/jgrade/"),
  library("algs4", "edu.princeton.cs.algs4.", "edu/princeton/cs/algs4/"),
];

export function machineJar(name: string): string {
  return `/usr/share/java/${name}.jar`;
}

/** The libraries that these sources name, and do not hold themselves. */
export function librariesUsedBy(files: FileTree): Library[] {
  const sources = plainFiles(files)
    .filter(([path]) => path.endsWith(".java"))
    .map(([, { bytes }]) => codeOf(bytes.toString("latin1")));
  const packages = sources.map((code) => `${/^\s*package\s+([\w.]+)/m.exec(code)?.[1]}.`);
  return libraries.filter(
    (each) =>
      sources.some((code) => each.usedAs.test(code)) &&
      (each.debian || !packages.some((name) => each.usedAs.test(name))),
  );
}

/** One that is no whole archive would stop the compiler, even if nothing uses it. */
export function jarsIn(files: FileTree): string[] {
  return [...files.keys()].filter(
    (path) => /^[^:]*\.jar$/.test(path) && bytesAt(files, path)?.includes("PK\x05\x06"),
  );
}

/** A jar's list of names is not compressed. */
export function holds(jars: readonly Buffer[], path: string): boolean {
  return jars.some((bytes) => bytes.includes(path));
}

export function isIn(jars: readonly Buffer[], { marks }: Library): boolean {
  return marks.every((mark) => holds(jars, mark));
}
