import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Backend } from "../../backends/backend.ts";
import { type CourseFiles, readCourseFiles } from "../../course/load-course.ts";
import { loadOverrides, type Overrides } from "../../course/overrides.ts";
import { courseWith } from "../../course/people.ts";
import type { Course, CourseAssignment } from "../../model/course.ts";
import { dataFolderOf, type Store } from "../../store/open-store.ts";
import { getOrMake } from "../../support/collections.ts";
import { messageOf } from "../../support/errors.ts";
import { knownNamesHint } from "../../support/nearest.ts";
import { Refusal } from "../refusal.ts";
import { AssignmentVersion, readVersion, type VersionSources } from "./assignment-version.ts";
import { type Loaded, Watched } from "./watched.ts";

/** An assignment as it is in force. */
export interface Served {
  version: AssignmentVersion;
  overrides: Overrides;
  starter: VersionSources["starter"];
}

export interface CourseEvents {
  log(message: string): void;
  /** What is to be graded may have changed. */
  onChange(): void;
}

/** The course and its assignments, kept up with their files. */
export class LiveCourse {
  private readonly settings: Watched<CourseFiles>;
  private joined: Course;
  // An assignment that has never loaded has no value yet.
  private readonly served = new Map<string, Watched<Served | undefined>>();
  private readonly copies: string;
  /** Ends when the assignments have been read from the paths that course.yaml gives now. */
  private following: Promise<void> = Promise.resolve();

  constructor(
    private readonly folder: string,
    first: CourseFiles,
    private readonly store: Store,
    private readonly backend: Backend,
    private readonly events: CourseEvents,
  ) {
    const loaded = (value: CourseFiles): Loaded<CourseFiles> => ({ value, files: value.files });
    const reload = async (): Promise<Loaded<CourseFiles>> => loaded(readCourseFiles(folder));
    this.settings = new Watched(loaded(first), reload, () => this.rejoin(), events.log);
    this.joined = courseWith(first, store.lms.members.all());
    for (const notice of this.joined.notices) events.log(notice);
    store.lms.members.on("change", () => this.rejoin());
    this.copies = join(dataFolderOf(folder), "editions");
    rmSync(this.copies, { recursive: true, force: true });
  }

  get course(): Course {
    return this.joined;
  }

  /** Reads course.yaml and the roster again if they have changed. That is quick. */
  async refresh(): Promise<void> {
    await this.settings.fresh();
  }

  async refreshAssignments(isForced = false): Promise<void> {
    await Promise.all(
      [...this.course.assignments.keys()].map((key) => this.watchedOf(key).fresh(isForced)),
    );
  }

  /** The assignment that a person means by `name`. */
  find(name: string, among = [...this.course.assignments.values()]): CourseAssignment {
    const found = among.find(({ key }) => key === name.toLowerCase());
    if (found) return found;
    const names = among.map((each) => each.name);
    throw new Refusal(
      404,
      `There is no assignment named "${name}".`,
      knownNamesHint(name, names, "assignments"),
    );
  }

  /** What is in force this moment, without a look at the files. */
  current(key: string): Served | undefined {
    return this.course.assignments.has(key) ? this.served.get(key)?.value : undefined;
  }

  /** What is in force once any change to its files has been read. That can take seconds. */
  async require({ key, name }: CourseAssignment): Promise<Served> {
    const served = await this.watchedOf(key).fresh();
    if (served) return served;
    throw new Refusal(503, `${name} cannot be graded until the staff have fixed it.`);
  }

  /** Reads every change to the course's files and to this assignment's. That can take seconds. */
  async catchUpWith({ key }: CourseAssignment): Promise<void> {
    await this.refresh();
    await this.following;
    await this.served.get(key)?.fresh();
  }

  /** Why its grades may not be what staff mean: its files or the course's are broken. */
  problemWith({ key }: CourseAssignment): string | undefined {
    return this.settings.problem ?? this.served.get(key)?.problem;
  }

  /** What is wrong with the files as they are now. For staff alone. */
  problems(): string[] {
    const watched = [
      this.settings,
      ...[...this.course.assignments.keys()].map((key) => this.watchedOf(key)),
    ];
    return watched.flatMap(({ problem }) => problem ?? []);
  }

  async close(): Promise<void> {
    await Promise.all([...this.served.values()].map(({ value }) => value?.version.close()));
  }

  // The files or the LMS's members have changed.
  private rejoin(): void {
    const before = this.joined;
    this.joined = courseWith(this.settings.value, this.store.lms.members.all());
    for (const notice of this.joined.notices)
      if (!before.notices.includes(notice)) this.events.log(notice);
    const earlier = this.following;
    this.following = this.followPaths(this.joined, before)
      .then(this.events.onChange)
      .then(() => earlier);
  }

  // The others watch their own files. Reading them all again would cost seconds in a large course.
  private async followPaths(now: Course, before: Course): Promise<void> {
    await Promise.all(
      [...now.assignments.values()].map(({ key, path, overrides }) => {
        const old = before.assignments.get(key);
        return this.watchedOf(key).fresh(old?.path !== path || old.overrides !== overrides);
      }),
    );
  }

  private watchedOf(key: string): Watched<Served | undefined> {
    const create = (): Watched<Served | undefined> =>
      new Watched<Served | undefined>(
        { value: undefined, files: [] },
        (before) => this.load(key, before),
        (now, before) => this.replace(key, now?.version, before?.version),
        this.events.log,
      );
    return getOrMake(this.served, key, create);
  }

  private async load(key: string, before: Served | undefined): Promise<Loaded<Served>> {
    const { path, overrides: overridesFile } = this.find(key);
    const sources = await readVersion(path, this.folder);
    const verdicts = this.store.results.verdictsOf(key);
    const version =
      before?.version.digest === sources.digest
        ? before.version
        : await AssignmentVersion.open(sources, this.copies, this.backend, verdicts);
    try {
      const overrides = loadOverrides(overridesFile, version.assignment);
      return {
        value: { version, overrides, starter: sources.starter },
        isStale: sources.isStale,
        files: [...sources.files, ...(overridesFile ? [overridesFile] : [])],
      };
    } catch (error) {
      if (version !== before?.version) await version.close();
      throw error;
    }
  }

  private replace(
    key: string,
    now: AssignmentVersion | undefined,
    before: AssignmentVersion | undefined,
  ): void {
    if (now === before) return;
    const name = this.course.assignments.get(key)?.name ?? key;
    if (before) this.events.log(`${name} has changed, and is being graded again.`);
    before?.retire().catch((error: unknown) => this.events.log(messageOf(error)));
    this.events.onChange();
  }
}
