/** Times are in milliseconds and sizes in bytes. */
export interface Limits {
  /** CPU time, summed over all processes. */
  time: number;
  wall: number;
  /** Resident memory, summed over all processes. */
  memory: number;
  /** Standard output and standard error together. */
  output: number;
  /** Processes and threads alive at once. */
  processes: number;
  /** What the program may write to its folder and /tmp, on top of what it was given. */
  disk: number;
  /** The stack of the main thread, and of each thread that asks for no size of its own. */
  stack: number;
}

export const KB = 1024;
export const MB = 1024 * KB;
export const GB = 1024 * MB;

export const defaultLimits: Limits = {
  time: 5_000,
  wall: 15_000,
  memory: 512 * MB,
  output: 8 * MB,
  processes: 64,
  disk: 64 * MB,
  stack: 8 * MB,
};

export const defaultBuildLimits: Limits = {
  time: 120_000,
  wall: 360_000,
  memory: 2 * GB,
  output: 8 * MB,
  processes: 512,
  disk: 1 * GB,
  stack: 8 * MB,
};

export function limitsWith(defaults: Limits, given: Partial<Limits>): Limits {
  return { ...defaults, wall: 3 * (given.time ?? defaults.time), ...given };
}

/** A limit's value as an instructor would write it: "2s", "256MB", "64". */
export function formatLimit(limits: Limits, name: keyof Limits): string {
  if (name === "processes") return String(limits.processes);
  return name === "time" || name === "wall"
    ? formatDuration(limits[name])
    : formatSize(limits[name]);
}

export function formatDuration(milliseconds: number): string {
  return milliseconds < 1000 ? `${short(milliseconds)}ms` : `${short(milliseconds / 1000)}s`;
}

/** A time as the YAML takes it, with nothing rounded. */
export function exactDuration(milliseconds: number): string {
  return milliseconds % 1000 === 0 ? `${milliseconds / 1000}s` : `${milliseconds}ms`;
}

export function formatSize(bytes: number): string {
  if (bytes >= GB) return `${short(bytes / GB)}GB`;
  if (bytes >= MB) return `${short(bytes / MB)}MB`;
  return bytes >= KB ? `${short(bytes / KB)}KB` : `${bytes} bytes`;
}

function short(amount: number): number {
  return Number(amount.toFixed(2));
}
