import { defaultBuildLimits, defaultLimits } from "../../model/limits.ts";
import type { Mapping, Written } from "../../yaml/document-yaml.ts";
import { defaultCSettings } from "../c-settings.ts";
import { limitKeys } from "./task-keys.ts";

/**
 * Inherited keys. Those that merge are split into their parts, as in "env/HOME". A key that is
 * `undefined` must not be inherited, and so is one that is absent, unless `takesAny` allows it.
 */
export type InheritedKeys = ReadonlyMap<string, Written | undefined>;

export interface Child {
  settings: InheritedKeys;
  /** Whether this key has no effect on the case. */
  takesAny(key: string): boolean;
}

const mergingKeys = new Set(["env", "files", "limits", "buildLimits"]);

export const defaultSettings: InheritedKeys = splitSettings({
  limits: limitKeys(defaultLimits),
  buildLimits: limitKeys(defaultBuildLimits),
  compare: "exact",
  prompts: "check",
  feedback: "full",
  repeat: 1,
  ...defaultCSettings,
});

export function splitSettings(keys: Mapping): InheritedKeys {
  return new Map(
    Object.entries(keys).flatMap(([key, value]): [string, Written | undefined][] =>
      mergingKeys.has(key)
        ? Object.entries<Written>(Object(value)).map(([part, item]) => [`${key}/${part}`, item])
        : [[key, value]],
    ),
  );
}

/** What to write at one level so that the cases below it say least, and what is then in force. */
export function hoist(
  children: readonly Child[],
  outer: InheritedKeys,
): [keys: Mapping, inner: InheritedKeys] {
  const inner = new Map(outer);
  const keys: Record<string, Written> = {};
  const names = new Set(children.flatMap(({ settings }) => [...settings.keys()]));
  for (const name of new Set(["program", ...names])) {
    const affected = children.filter((child) => !child.takesAny(name));
    const value = commonValue(affected.map(({ settings }) => settings.get(name)));
    if (value === undefined || JSON.stringify(value) === JSON.stringify(inner.get(name))) continue;
    inner.set(name, value);
    // A `program` replaces an inherited `run`.
    if (name === "program") inner.delete("run");
    const [, key, part = ""] = /^(\w+)\/(.*)$/s.exec(name) ?? [];
    keys[key ?? name] = key ? { ...Object(keys[key]), [part]: value } : value;
  }
  return [keys, inner];
}

/** The value that most cases have. There is none if a case has no value, as no key can be unset. */
function commonValue(values: readonly (Written | undefined)[]): Written | undefined {
  if (values.includes(undefined)) return undefined;
  const texts = values.map((value) => JSON.stringify(value));
  const middle = [...texts].sort()[Math.floor(texts.length / 2)];
  const isMajority = texts.filter((text) => text === middle).length > texts.length / 2;
  return isMajority ? values[texts.indexOf(middle ?? "")] : undefined;
}
