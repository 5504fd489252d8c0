// The C library's names on which a driver's output rests.
import type { CProgram } from "../../model/c-checks.ts";
import { contentsOf, type FileTree, filterTree } from "../../model/files.ts";
import { hasExtension } from "../sources.ts";
import { headerExtensions } from "./compiler.ts";
import { bareCode } from "./directives.ts";

export const libraryNames =
  `printf fprintf dprintf sprintf snprintf vprintf vfprintf vsnprintf puts fputs putchar putc fputc
fwrite fflush perror scanf fscanf sscanf fgets getchar getc fgetc fread getline fopen fclose open
close read write stdin stdout stderr exit abort getenv unsetenv syscall mmap strcmp strncmp memcmp
strlen strstr strrchr strcat atoi atol strtol __assert_fail`.split(/\s/);

export function isStandardHeader(name: string): boolean {
  return /^(assert|ctype|errno|features|limits|math|std(io|lib|bool|int|def|arg)|string|time|unistd)\.h$/.test(
    name,
  );
}

/** The library's names that neither a provided header nor the driver declares, as they do a student's function. */
export function reservedNames({ driver, secret }: CProgram, provided: FileTree): string[] {
  const headers = filterTree(provided, (path) => hasExtension(path, headerExtensions));
  const code = [headers, driver, secret]
    .flatMap(contentsOf)
    .map((bytes) => bareCode(bytes.toString()))
    .join("\n");
  const declarations = code.matchAll(/\b(?!(?:return|else|do)\b)\w+[\s*]+(\w+)\s*\(/g);
  const declared = new Set([...declarations].map(([, name]) => name));
  // Without their headers, these are as likely to be functions that the student's header declares.
  const free = /unistd\.h|fcntl\.h/.test(code) ? [] : ["open", "close", "read", "write"];
  return libraryNames.filter((name) => !declared.has(name) && !free.includes(name));
}
