import { type Place, UsageError } from "../support/errors.ts";

/** Where and how a value was written. It mirrors the value's own shape. */
export interface Origin {
  line: number;
  column: number;
  /** For a value in a mapping: where its key stands, and whether that has quotes. */
  key?: { line: number; column: number; plain: boolean };
  /** Written without quotes or a block indicator. */
  plain?: true;
  /** YAML has read this text otherwise than its author may have meant. */
  trap?: "comment" | "folded";
  /** One of the tags that the file's format allows. */
  tag?: string;
  children?: Record<string, Origin>;
}

type Child<T, K> = T extends unknown ? (K extends keyof T ? T[K] : undefined) : never;
type KeyOf<T> = T extends unknown ? keyof T : never;

/** A value from a YAML file that knows its place, so that any error about it can point there. */
export class Located<T> {
  constructor(
    readonly value: T,
    readonly origin: Origin,
    readonly file: string,
  ) {}

  get place(): Place {
    return { file: this.file, line: this.origin.line, column: this.origin.column };
  }

  /** The value under `key`, unless it is absent. */
  get<K extends KeyOf<T> & (string | number)>(
    key: K,
  ): Located<NonNullable<Child<T, K>>> | undefined {
    const value = (this.value as Record<K, Child<T, K>>)[key];
    if (value === undefined || value === null) return undefined;
    return this.child(String(key), value);
  }

  /** The value under a key that the schema requires. */
  required<K extends keyof T & string>(key: K): Located<T[K]> {
    return this.child(key, this.value[key]);
  }

  /** A list's items. A single value counts as a list of one. */
  items(): Located<T extends readonly (infer Item)[] ? Item : T>[] {
    const items = Array.isArray(this.value) ? this.entries().map(([, item]) => item) : [this];
    return items as Located<T extends readonly (infer Item)[] ? Item : T>[];
  }

  entries(): [key: string, value: Located<T[keyof T]>][] {
    return Object.entries(this.value as object).map(([key, value]) => [
      key,
      this.child(key, value),
    ]);
  }

  /** The same place with a narrower value. */
  as<Narrow>(value: Narrow): Located<Narrow> {
    return new Located(value, this.origin, this.file);
  }

  error(cause: string, hint?: string): UsageError {
    return new UsageError(cause, { place: this.place, hint });
  }

  private child<Value>(key: string, value: Value): Located<Value> {
    return new Located(value, this.origin.children?.[key] ?? this.origin, this.file);
  }
}
