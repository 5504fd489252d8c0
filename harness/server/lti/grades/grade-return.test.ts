import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { ids, openWorld } from "../../../testing/lti/grade-world.ts";
import { startPlatform } from "../../../testing/lti/platform.ts";

const patience = { interval: 5, timeout: 20_000 };
const faults = ["outage", "cut", "lostReply", "limit429", "limit403", "notJson", "redirect"];
const stepOf = (name, ...values) => fc.tuple(fc.constant(name), ...values);
const steps = fc.oneof(
  { weight: 6, arbitrary: stepOf("give", fc.nat(2), fc.constantFrom(null, 10, 20, 20, 30)) },
  { weight: 6, arbitrary: stepOf("pass", fc.constantFrom(0, 0.4, 1, 3, 70)) },
  { weight: 3, arbitrary: stepOf("fail", fc.constantFrom(...faults), fc.nat(3)) },
  stepOf("hold", fc.boolean()),
  stepOf("heal"),
  stepOf("restart", fc.boolean()),
  stepOf("setClockBack", fc.nat(100)),
);

describe.each(["canvas", "moodle"])("as %s", (kind) => {
  let w = null;
  beforeAll(async () => {
    w = await openWorld(kind);
    await w.pass(0);
  });
  afterAll(() => w.close());
  /** Starts from a quiet queue, with these scores in the LMS. */
  const begin = async (...scores) => {
    w.lms.heal();
    w.settle("scores: released");
    for (const [at, score] of scores.entries()) w.give(at, score);
    for (const _ of ids) await w.pass(700);
    expect(w.inLms()).toEqual(scores);
  };

  test("after a lost reply, the score from before it is sent again", async () => {
    await begin(1, 2, 3);
    w.lms.fail("scores", "lostReply", { times: 1 });
    w.give(0, 50);
    expect(await w.pass(1)).toEqual([50]);
    w.give(0, 1);
    expect(await w.pass(1)).toEqual([1]);
    expect(await w.pass(700)).toEqual([]);
  });

  test("so it is after the server was killed before a reply", async () => {
    await begin(1, 2, 3);
    w.lms.fail("scores", "hang");
    w.give(0, 50);
    void w.pass(1);
    await vi.waitUntil(() => !w.posted().at(-1).status, patience);
    await w.stop();
    w.lms.heal();
    await vi.waitUntil(() => w.inLms()[0] === 50, patience);
    await w.start();
    w.give(0, 1);
    await w.pass(1);
    expect(w.inLms()).toEqual([1, 2, 3]);
  });

  test("a score that is withdrawn or held while it waits for a token does not go out", async () => {
    await begin(1, 2, 3);
    for (const withdraw of [() => w.give(0, null), () => w.settle("scores: held")]) {
      const asked = w.lms.requests("token").length;
      w.give(0, 50);
      await w.pass(0.5);
      w.give(0, 60);
      w.lms.fail("token", "hang", { after: 1 });
      const posted = w.pass(4000);
      await vi.waitUntil(() => w.lms.requests("token").length === asked + 2, patience);
      withdraw();
      await w.live.refresh();
      w.lms.heal();
      expect(await posted).toEqual([]);
      await begin(1, 2, 3);
    }
  });

  test("scores wait for the overrides that came with their release, and for broken files", async () => {
    await begin(1, 2, 3);
    const set = (amount) => `overrides: [{ student: s1, set: ${amount}, reason: Why }]`;
    w.write("draft.yaml", set(5));
    w.write("final.yaml", set(77));
    w.give(0, null);
    for (const keys of ["scores: held", "scores: released, opens: 2100-01-01 00:00"]) {
      w.settle(`${keys}, overrides: draft.yaml`);
      await w.live.catchUpWith({ key: "hw1" });
      expect(await w.pass(1)).toEqual([]);
    }
    w.settle("scores: released, overrides: final.yaml");
    expect([...(await w.pass(1)), ...(await w.pass(1))]).toEqual([77]);

    w.write("final.yaml", set("nonsense"));
    w.give(1, 50);
    expect(await w.pass(1)).toEqual([]);
    w.write("final.yaml", set(78));
    await w.live.refreshAssignments();
    expect(await w.pass(1)).toEqual([78, 50]);
    w.give(0, 1);
  });

  test("an outage is tried again within seconds, and then once a minute for all", async () => {
    await begin(1, 2, 3);
    w.lms.fail("scores", "outage");
    for (const at of ids.keys()) w.give(at, 50);
    const tries = [];
    for (const seconds of [0, 1, 1, 1, 60, 60, 60, 60, 60, 60, 60, 30, 30])
      tries.push((await w.pass(seconds)).length);
    expect(tries).toEqual([1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1]);
    w.lms.heal();
    expect(await w.pass(60)).toEqual([50, 50, 50]);
  });

  test("Retry-After is honoured, whatever staff press", async () => {
    await begin(1, 2, 3);
    w.lms.fail("scores", "retryInAMinute", { times: 1 });
    w.give(0, 50);
    expect(await w.pass(0)).toEqual([50]);
    w.give(1, 51);
    w.queue.tryAgain();
    expect(await w.pass(59)).toEqual([]);
    expect((await w.pass(1)).sort()).toEqual([50, 51]);
  });

  test("a bad column and a bad student hold up nobody else, and are tried again", async () => {
    await begin(1, 2, 3);
    const bad = w.lms.addLineItem({ resourceId: "HW1", published: false, locked: true });
    const [dropped] = w.people;
    dropped.roles.clear();
    w.queue.tryAgain();
    for (const at of ids.keys()) w.give(at, 50 + at);
    for (const seconds of [0, 1, 2, 4]) await w.pass(seconds);
    expect([w.inLms(), w.inLms(bad)]).toEqual([
      [1, 51, 52],
      [null, null, null],
    ]);
    Object.assign(bad, { published: true, locked: false });
    for (const _ of ids) await w.pass(700);
    expect(w.inLms(bad)).toEqual([null, 51, 52]);
    dropped.roles.set(w.lms.course, "student");
    w.queue.tryAgain();
    await w.pass(1);
    expect([w.inLms(), w.inLms(bad)].flat()).toEqual([50, 51, 52, 50, 51, 52]);
    w.lms.lineItems.pop();
  });

  test("nothing is sent while the disk is full, as it could not be recorded", async () => {
    await begin(1, 2, 3);
    w.give(0, 50);
    w.store.disk.explain(Object.assign(new Error("full"), { code: "SQLITE_FULL" }), Infinity);
    expect(await w.pass(1)).toEqual([]);
    w.store.disk.close();
    expect(await w.pass(1)).toEqual([50]);
  });

  test("a grade that staff have cleared in the LMS is sent again at the next release", async () => {
    await begin(1, 2, 3);
    w.settle("scores: held");
    await w.pass(1);
    await w.queue.forgetOutdated(w.queue.columnsInUse()[0]);
    w.settle("scores: released");
    expect(await w.pass(1)).toEqual([1, 2, 3]);
  });

  test("whatever happens, the LMS gets only final scores, in order, and ends with the last", async () => {
    const follow = async (plan) => {
      await begin(1, 2, 3);
      const [scores, from] = [[1, 2, 3], w.posted().length];
      let [isHeld, checked] = [false, from];
      const checkPosts = () => {
        for (const { userId, scoreGiven } of w.posted(checked)) {
          const at = w.people.findIndex(({ id }) => id === userId);
          expect(scoreGiven).toBe(isHeld ? "nothing" : scores[at]);
          checked++;
        }
      };
      const actions = {
        give(at, score) {
          scores[at] = score;
          w.give(at, score);
        },
        pass: w.pass,
        fail: (fault, times) => w.lms.fail("scores", fault, { times: times + 1 }),
        hold(holds) {
          isHeld = holds;
          w.settle(holds ? "scores: held" : "scores: released");
        },
        // A request that hung is acted on now, perhaps after a newer one.
        async heal() {
          const hung = w.lms.requests("scores").filter(({ status }) => !status);
          const before = w.inLms();
          w.lms.heal();
          await vi.waitUntil(() => hung.every(({ status }) => status), patience);
          for (const [at, { id }] of w.people.entries()) {
            const taken = w.posted(from).filter((one) => one.userId === id && one.status === 200);
            if (w.inLms()[at] !== before[at]) expect(w.inLms()[at]).toBe(taken.at(-1).scoreGiven);
          }
        },
        async restart(isMidRequest) {
          if (isMidRequest) {
            await actions.heal();
            w.lms.fail("scores", "hang", { times: 1 });
            let isDone = false;
            void w.pass(1).then(() => (isDone = true));
            while (!isDone && w.posted().length === checked) await sleep(2);
            if (isDone) w.lms.heal();
          }
          await w.stop();
          w.clock.lms += 1000;
          await w.start();
        },
        setClockBack(seconds) {
          w.clock.lms += 1000;
          w.clock.behind = seconds * 1000;
        },
      };
      for (const [name, ...values] of [...plan, ["heal"], ["hold", false]]) {
        await actions[name](...values);
        checkPosts();
      }
      w.clock.behind = 0;
      for (const _ of ids) await w.pass(700);
      checkPosts();
      for (const [at, { id }] of w.people.entries()) {
        expect(w.inLms()[at]).toEqual(scores[at] ?? expect.any(Number));
        const own = w.posted(from).filter(({ userId }) => userId === id);
        const seconds = own.map(({ timestamp }) => Math.floor(Date.parse(timestamp) / 1000));
        expect(seconds).toEqual([...new Set(seconds)].sort());
      }
    };
    const plans = fc.array(steps, { minLength: 40, maxLength: 40 });
    await fc.assert(fc.asyncProperty(plans, follow), { seed: 19, numRuns: 4, endOnFailure: true });
    expect(w.logged.filter((line) => line.startsWith("While"))).toEqual([]);
  });

  test("another LMS that hangs holds up nothing", async () => {
    await begin(1, 2, 3);
    const other = await startPlatform("moodle", { now: () => w.clock.lms });
    onTestFinished(other.close);
    other.fail("all", "hang");
    await w.connect(other);
    void w.pass(0);
    await vi.waitUntil(() => other.requests().length > 0, patience);
    w.give(0, 50);
    await vi.waitFor(
      () => {
        void w.pass(1);
        expect(w.inLms()[0]).toBe(50);
      },
      { ...patience, interval: 50 },
    );
  });
});
