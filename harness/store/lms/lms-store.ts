import type { Database } from "../database.ts";
import { Columns } from "./columns.ts";
import { LmsCourses } from "./courses.ts";
import { Deliveries } from "./deliveries.ts";
import { ToolKeys } from "./keys.ts";
import { Members } from "./members.ts";
import { SpentNonces } from "./nonces.ts";
import { RegisteredPlatforms } from "./platforms.ts";
import { RegistrationLinks } from "./registration-links.ts";

/** All that a course keeps for working with an LMS. */
export class LmsStore {
  readonly keys: ToolKeys;
  readonly platforms: RegisteredPlatforms;
  readonly registrationLinks: RegistrationLinks;
  readonly nonces: SpentNonces;
  readonly courses: LmsCourses;
  readonly members: Members;
  readonly columns: Columns;
  readonly deliveries: Deliveries;

  constructor(database: Database) {
    this.keys = new ToolKeys(database);
    this.platforms = new RegisteredPlatforms(database);
    this.registrationLinks = new RegistrationLinks(database);
    this.nonces = new SpentNonces(database);
    this.courses = new LmsCourses(database);
    this.members = new Members(database);
    this.columns = new Columns(database);
    this.deliveries = new Deliveries(database);
  }
}
