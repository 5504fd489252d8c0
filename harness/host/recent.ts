const reusedForTimesItsCost = 50;

/** A value that is found again now and then: the longer that takes, the less often. */
export class Recent<T> {
  private value: Promise<T> | undefined;
  private goodUntil = 0;

  constructor(private readonly find: () => Promise<T>) {}

  get(): Promise<T> {
    return this.value && performance.now() < this.goodUntil ? this.value : this.renew();
  }

  renew(): Promise<T> {
    const start = performance.now();
    const value = this.find();
    [this.value, this.goodUntil] = [value, Infinity];
    const reuseFor = (times: number): void => {
      if (this.value === value) this.goodUntil = start + times * (performance.now() - start);
    };
    value.then(
      () => reuseFor(reusedForTimesItsCost),
      () => reuseFor(0),
    );
    return value;
  }
}
