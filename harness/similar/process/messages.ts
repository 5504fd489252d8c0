import type { PageParts } from "../../report/html/page.ts";
import type { Entry } from "../comparison.ts";
import type { PageOptions } from "../page/similar-page.ts";
import type { Sources } from "../source-files.ts";

/** Each entry in a message of its own, and then the rest. */
export type Request = { entry: Entry } | { given: Sources; page: PageOptions };

export interface SimilarFiles {
  page: PageParts;
  sheet: string;
}

export type Reply = SimilarFiles | { error: string };
