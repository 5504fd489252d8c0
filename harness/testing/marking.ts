import { courseYaml, makeCourse, pageClient } from "./course.ts";

/** 90 points from a case, and 10 from the rubric "design". `more` is further groups. */
export function markedSuite({ group = "design", item = "long lines", more = "" } = {}) {
  return `
submit: [main.sh]
run: sh main.sh
groups:
  - { name: works, points: 90, cases: [{ name: echoes, stdin: hi, expect: { stdout: hi } }] }
  - name: ${group}
    points: 10
    rubric:
      - { name: ${item}, points: -2 }
      - { name: "SECRET <item>", points: -1 }
${more}`;
}

/** A course with that suite, in which 007 is a second marker. */
export function markedCourse(keys = "", files = {}) {
  return makeCourse({
    "course.yaml": courseYaml(keys),
    "roster.csv":
      "id,name,role\ns1,Student 1,student\ns2,Student 2,student\n007,Staff 2,staff\nt1,Staff 1,staff\n",
    "hw1/assignment.yaml": markedSuite(),
    ...files,
  });
}

export const markPath = "/staff/assignments/HW1/mark";

/** Marks as the page's script does. `open` gives the function that saves changes to that work. */
export function markerClient({ url, tokens }, id) {
  const ask = pageClient(url, tokens[id]);
  const text = async (path) => (await ask(path)).text();
  return {
    ask,
    text,
    async open(query) {
      const [, data] = /data-marking="([^"]*)"/.exec(await text(`${markPath}?${query}`));
      let { submission, view } = JSON.parse(data.replaceAll("&quot;", '"'));
      return async (...changes) => {
        const response = await ask(`${markPath}/changes`, {
          method: "POST",
          body: JSON.stringify({ submission, revision: view.revision, changes }),
        });
        if (!response.headers.get("content-type").includes("json"))
          return { status: response.status, page: await response.text() };
        const body = await response.json();
        view = body.view;
        return { status: response.status, ...body };
      };
    },
  };
}
