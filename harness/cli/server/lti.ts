import { loadCourse } from "../../course/load-course.ts";
import type { Platform } from "../../model/course.ts";
import { registrationLink, toolAddresses } from "../../server/lti/paths.ts";
import { oldKeyDays } from "../../store/lms/keys.ts";
import type { LmsStore } from "../../store/lms/lms-store.ts";
import type { KnownPlatform } from "../../store/lms/platforms.ts";
import { linkDays } from "../../store/lms/registration-links.ts";
import { openLms } from "../../store/open-store.ts";
import { UsageError } from "../../support/errors.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { notify, print } from "../terminal.ts";

export interface LtiOptions {
  rotateKey?: boolean;
  withdrawOldKeys?: boolean;
  remove?: string;
  revokeLinks?: boolean;
}

export async function lti(folder: string, options: LtiOptions): Promise<void> {
  const { url, lti: settings } = loadCourse(folder);
  if (!url || !settings) {
    throw new UsageError("course.yaml has no `lti`", {
      place: { file: folder },
      hint: "Add `url: https://grader.example.edu` and `lti: { contexts: [] }` to it.",
    });
  }
  const { rotateKey, withdrawOldKeys, remove, revokeLinks } = options;
  const { lms, close } = openLms(folder);
  try {
    if (remove !== undefined) removePlatform(lms, settings.platforms, remove);
    if (revokeLinks) {
      lms.registrationLinks.revokeAll();
      notify("No link for registering works any more.");
    }
    if (rotateKey) {
      await lms.keys.rotate(Date.now());
      notify("The server signs with a new key.");
      if (!withdrawOldKeys) notify(`The old one stays published for ${oldKeyDays} days.`);
    }
    if (withdrawOldKeys) {
      lms.keys.withdrawOld();
      notify("Only the current key is published.");
    }
    if (remove !== undefined || revokeLinks || rotateKey || withdrawOldKeys) return;
    await lms.keys.current();
    const platforms = [
      ...settings.platforms.map((each) => describe(each, "In course.yaml")),
      ...lms.platforms.all().map((each) => describe(each, "Registered by a link")),
    ];
    print(
      [
        setUp(url, lms.registrationLinks.issue(Date.now())),
        ...(platforms.length > 0 ? platforms : ["No LMS is registered yet."]),
        settings.contexts.length > 0
          ? `The LMS's courses that may launch: ${settings.contexts.join(", ")}`
          : "lti.contexts is empty. Open the tool from your course in the LMS: the page names the id to add.",
      ].join("\n\n"),
    );
  } finally {
    close();
  }
}

function setUp(url: string, secret: string): string {
  const { login, launch, deepLinking, keys } = toolAddresses(url);
  return `Give this link to the LMS's administrator. It works once, within ${linkDays} days:

  ${registrationLink(url, secret)}

Or enter these in the LMS, and add its values to lti.platforms in course.yaml:

${table({
  "Login URL": login,
  "Tool and redirect URL": launch,
  "Deep linking URL": deepLinking,
  "Public key set URL": keys,
  Services: "the roster (names and roles), scores, and line items",
  Privacy: "share names; email addresses are not used",
})}`;
}

function describe(platform: KnownPlatform, origin: string): string {
  const { issuer, clientId, deployment = "not known until the first launch" } = platform;
  const { authUrl, tokenUrl, keysUrl } = platform;
  return `${origin}:\n${table({ issuer, clientId, deployment, authUrl, tokenUrl, keysUrl })}`;
}

function table(rows: Record<string, string>): string {
  const width = Math.max(...Object.keys(rows).map((label) => label.length));
  return Object.entries(rows)
    .map(([label, value]) => `  ${label.padEnd(width)}  ${harmlessLine(value)}`)
    .join("\n");
}

function removePlatform(lms: LmsStore, written: readonly Platform[], clientId: string): void {
  const registered = lms.platforms.all().filter((each) => each.clientId === clientId);
  const isWritten = written.some((each) => each.clientId === clientId);
  const byHand = "It is in course.yaml: delete it from lti.platforms there.";
  if (registered.length === 0) {
    throw new UsageError(`no LMS has registered by a link with the client id "${clientId}"`, {
      hint: isWritten ? byHand : "Without flags, this command lists the client ids.",
    });
  }
  for (const platform of registered) {
    lms.platforms.remove(platform);
    notify(`Removed ${platform.issuer}. Its people keep their work, sessions and tokens.`);
  }
  if (isWritten) notify(byHand);
}
