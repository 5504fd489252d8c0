import { localBackend } from "../../backends/local/local-backend.ts";
import { readCourseFiles } from "../../course/load-course.ts";
import { LiveCourse } from "../../server/live/live-course.ts";
import { GradeReturn } from "../../server/lti/grades/grade-return.ts";
import { Lti } from "../../server/lti/lti.ts";
import { scopes } from "../../server/lti/names.ts";
import { Statuses } from "../../server/status/statuses.ts";
import { openStore } from "../../store/open-store.ts";
import { courseYaml, makeCourse } from "../course.ts";
import { serviceUrl } from "./dialect.ts";
import { listen } from "./listen.ts";
import { startPlatform } from "./platform.ts";

export const ids = ["s1", "s2", "007"];

/**
 * The return of grades with its real parts and a platform, but without the server and its timer, so
 * that no test waits. The caller closes it.
 */
export async function openWorld(kind) {
  const clock = { lms: Date.now(), behind: 0 };
  const now = () => clock.lms - clock.behind;
  const lms = await startPlatform(kind, { now: () => clock.lms });
  const tool = await listen("127.0.0.1");
  tool.app.get("/lti/keys", async (c) => c.json({ keys: await w.store.lms.keys.published(now()) }));
  const lti = { contexts: [], platforms: [] };
  const yaml = (keys) => courseYaml(keys, `url: ${tool.url}\nlti: ${JSON.stringify(lti)}`);
  const course = makeCourse();
  const logged = [];
  const log = (message) => logged.push(message);
  const w = {
    ...{ lms, clock, logged, write: course.write },
    settle: (keys) => course.write("course.yaml", yaml(keys)),
    /** Does what a launch and the roster would, for a platform with the students and a column. */
    async connect(platform) {
      platform.install(tool.url);
      lti.contexts.push(platform.course.id);
      lti.platforms.push(platform.settings);
      w.settle("scores: released");
      await w.live.refresh();
      const place = { issuer: platform.settings.issuer, context: platform.course.id };
      w.store.lms.courses.learn({
        ...{ ...platform.settings, ...place, title: "", gradesOrigin: platform.url },
        lineItemsUrl: serviceUrl(platform, "lineItems", platform.course),
        scopes: Object.values(scopes),
      });
      const people = ids.map((id) => platform.addPerson(id, "student"));
      const member = { ...place, sourcedId: "", name: "", role: "student", hasLeft: false };
      w.store.lms.members.save(
        people.map(({ id }, at) => ({ ...member, sub: id, person: ids[at] })),
      );
      return { people, item: platform.addLink({ lineItem: { resourceId: "hw1" } }).item };
    },
    async start() {
      const store = openStore(course.folder, "server");
      const files = readCourseFiles(course.folder);
      const events = { log, onChange() {} };
      const live = new LiveCourse(course.folder, files, store, localBackend({}), events);
      const lti = new Lti({ live, store, now, log });
      const statuses = new Statuses(live, store);
      const queue = new GradeReturn({ live, store, statuses, lti, now, log });
      Object.assign(w, { store, live, lti, queue });
      await live.refreshAssignments(true);
    },
    /** As after `kill -9`, nothing more is written. */
    async stop() {
      w.lti.close();
      await w.queue.stop();
      await w.live.close();
      w.store.close();
    },
    /** A total that staff set is final at once. With `null`, nothing is submitted. */
    give(at, amount) {
      const { exceptions } = w.store;
      for (const each of exceptions.inForce("hw1", ids[at])) exceptions.remove(each, "t1", 0);
      const given = { assignment: "hw1", person: ids[at], reason: "Why", staff: "t1", time: 0 };
      if (amount !== null) exceptions.add([{ ...given, content: { kind: "set", amount } }]);
    },
    /** Lets time pass, and gives the scores that were then posted. */
    async pass(seconds) {
      const before = lms.requests("scores").length;
      clock.lms += seconds * 1000;
      await w.live.refresh();
      await w.queue.catchUp();
      return w.posted(before).map(({ scoreGiven }) => scoreGiven);
    },
    posted: (from = 0) =>
      lms
        .requests("scores")
        .slice(from)
        .map(({ body, status }) => ({ ...JSON.parse(body), status })),
    inLms: (column = w.item) => w.people.map((each) => lms.gradeOf(each, column)?.score ?? null),
    close: () => w.stop().then(() => Promise.all([lms.close(), tool.close()])),
  };
  await w.start();
  return Object.assign(w, await w.connect(lms));
}
