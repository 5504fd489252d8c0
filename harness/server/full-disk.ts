// What people are told while the course's disk is full, and what follows once it has room.
import type { DiskSpace } from "../store/disk-space.ts";
import { messageOf } from "../support/errors.ts";
import { resumePretests } from "./pretesting.ts";
import { Refusal } from "./refusal.ts";
import type { Services } from "./services.ts";

export const fullDiskNotice =
  "The server's disk is full. Until the staff make room, new work may be refused, and grading waits.";

/** For staff alone, as it names a folder. */
export function diskProblems({ isFull, folder }: DiskSpace): string[] {
  if (!isFull) return [];
  return [
    `The disk that holds ${folder} is full. Uploads and marks that do not fit are refused, and grading waits. Make room on it: the server then goes on by itself. Its log says whose uploads were refused.`,
  ];
}

/** For a client that would otherwise wait without end. */
export function pretestHeldUp(): Refusal {
  return new Refusal(
    503,
    "The server's disk is full, so the pre-test has to wait.",
    "Tell the staff. It goes on by itself once there is room.",
  );
}

/** Logs the disk's state, and saves what had to wait. */
export function followDisk(services: Services): void {
  const { store, log } = services;
  store.disk.on("full", () => log(diskProblems(store.disk).join()));
  store.disk.on("room", () => {
    log("The disk has room again.");
    try {
      store.sessions.saveUnsaved();
      resumePretests(services);
    } catch (error) {
      log(messageOf(error));
    }
  });
}
