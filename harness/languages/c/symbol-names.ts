/** "int ns::twice<int>(int)" gives "ns::twice", and "__isoc99_scanf" gives "scanf". */
export function nameInSource(demangled: string): string {
  const full = demangled.replaceAll("(anonymous namespace)::", "");
  let [name, depth] = ["", 0];
  for (const [part] of full.matchAll(/\w+|./g)) {
    if (depth === 0 && part === "operator") return `${name}operator`;
    // What is local to a function, such as a lambda, is not that function.
    if (depth === 0 && /[([{]/.test(part))
      return /\)( const)?::|^[^(]*\{/.test(full) ? `${name}()` : libraryName(name);
    if (part === "<" || part === ">") depth += part === "<" ? 1 : -1;
    else if (depth === 0) name = part === " " ? "" : name + part;
  }
  return libraryName(name);
}

/** The name for which this is the compiler's or the C library's alias, or else itself. */
export function libraryName(alias: string): string {
  return alias
    .replace(/^__builtin_/, "")
    .replace(/^__(\w+)_chk$|^__(open|openat)(?:64)?_2$/, "$1$2")
    .replace(/^(?:__isoc\d+|__libc|_IO)_(?=[a-z])|(?<=^(?:f?open|freopen|openat|creat))64$/, "");
}

/** "std::sort" gives "sort". */
export function unqualified(name: string): string {
  return name.slice(name.lastIndexOf(":") + 1);
}
