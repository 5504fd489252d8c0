/** Keeps values for only the few keys that were used last, and for no key that is otherwise gone. */
export class LastUsed<Key extends object, Value> {
  private readonly values = new WeakMap<Key, Value>();
  private order: WeakRef<Key>[] = [];

  constructor(private readonly most: number) {}

  get(key: Key): Value | undefined {
    const value = this.values.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: Key, value: Value): void {
    this.values.set(key, value);
    this.order = [new WeakRef(key), ...this.order.filter((each) => each.deref() !== key)];
    for (const each of this.order.splice(this.most)) {
      const old = each.deref();
      if (old) this.values.delete(old);
    }
  }
}
