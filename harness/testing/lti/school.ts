import type { Dialect } from "./dialect.ts";
import type { Course, LineItem, Link, Person, Role, Settings, Tool } from "./records.ts";

type ItemOptions = Partial<Omit<LineItem, "id" | "grades">>;
type LinkOptions = Partial<Omit<Link, "id" | "item">> & { lineItem?: ItemOptions };

/** All that the platform stores. Tests read and change it directly. */
export class School {
  readonly courses: Course[] = [];
  readonly people: Person[] = [];
  readonly links: Link[] = [];
  readonly lineItems: LineItem[] = [];
  readonly course: Course;
  tool?: Tool;
  /** The platform's clock, in milliseconds. */
  now: () => number = () => Date.now();
  #lastNumber = 1;

  constructor(
    readonly dialect: Dialect,
    /** The origin of the pages and services. */
    readonly url: string,
    readonly settings: Settings,
  ) {
    this.course = this.addCourse("CS101", "Intro to C");
  }

  addCourse(label: string, title = label): Course {
    const number = ++this.#lastNumber;
    const course = { id: this.dialect.newId(number), number, label, title, ended: false };
    this.courses.push(course);
    return course;
  }

  addPerson(name: string, role: Role, more: Partial<Person> & { course?: Course } = {}): Person {
    const { course = this.course, ...rest } = more;
    const number = ++this.#lastNumber;
    const id = this.dialect.newId(number);
    const email = `user${number}@example.invalid`;
    const person = { id, name, email, roles: new Map([[course, role]]), ...rest };
    this.people.push(person);
    return person;
  }

  addLink({ lineItem, ...rest }: LinkOptions = {}): Link {
    const id = this.dialect.newId(++this.#lastNumber);
    const link: Link = {
      id,
      course: this.course,
      title: "Homework",
      custom: {},
      opensIn: "frame",
      ...rest,
    };
    const { course, title } = link;
    if (lineItem)
      link.item = this.addLineItem({ course, label: title, resourceLinkId: id, ...lineItem });
    this.links.push(link);
    return link;
  }

  addLineItem(options: ItemOptions = {}): LineItem {
    const item = {
      id: ++this.#lastNumber,
      course: this.course,
      label: "Homework",
      scoreMaximum: 100,
      published: true,
      allowedAttempts: Infinity,
      grades: new Map(),
      ...options,
    };
    this.lineItems.push(item);
    return item;
  }

  /** The registered tool, for the steps that make no sense without one. */
  get installed(): Tool {
    if (!this.tool) throw new Error("No tool is registered. Call install() first.");
    return this.tool;
  }
}
