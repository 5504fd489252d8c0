import { graderFolder } from "../model/files.ts";

const junkNames = new Set([
  graderFolder,
  ...["__MACOSX", ".DS_Store", ".AppleDouble", ".Spotlight-V100", ".Trashes", ".fseventsd"],
  ...["Thumbs.db", "desktop.ini", "$RECYCLE.BIN"],
  ...[".git", ".hg", ".svn"],
  ...[".idea", ".vscode", ".vs", ".ipynb_checkpoints"],
  ...[
    "__pycache__",
    ".venv",
    "venv",
    ".pytest_cache",
    ".mypy_cache",
    ".ruff_cache",
    ".tox",
    ".gradle",
  ],
]);

const junkPatterns = [
  /^\._/, // macOS resource forks
  /~$|^#.*#$|^\.#/, // editor backups, and Emacs's autosaves and locks
  /^\..+\.sw[m-p]$|\.swp$/, // Vim's swap files
  /.\.\w+\.(bak|orig)$/, // what an editor or a merge kept of main.c
  /^~\$|^\.~lock\./, // office locks
  /:Zone\.Identifier$/, // Windows download marks, as WSL shows them
];

/** Whether a path is, or lies in, something that a system or a tool left and nobody handed in. */
export function isJunk(path: string): boolean {
  return path
    .split("/")
    .some((name) => junkNames.has(name) || junkPatterns.some((pattern) => pattern.test(name)));
}
