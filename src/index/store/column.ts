export type NumberArray = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array;

/** A typed array that grows. Room that is not yet written to takes no resident memory. */
export class Column<T extends NumberArray = NumberArray> {
  /** Longer than `length`, and replaced when the column grows. */
  data: T;
  length = 0;

  constructor(private readonly type: new (length: number) => T) {
    this.data = new type(0);
  }

  /** Makes the column longer, and returns where the new values go. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.data.length) {
      const grown = new this.type(Math.ceil(this.length * 1.5));
      grown.set(this.data.subarray(0, start));
      this.data = grown;
    }
    return start;
  }

  push(value: number): void {
    const at = this.extend(1);
    this.data[at] = value;
  }

  append(values: ArrayLike<number>): void {
    const at = this.extend(values.length);
    this.data.set(values, at);
  }

  /** Starts afresh with `length` zeros. */
  reset(length: number): void {
    this.data = new this.type(0);
    this.length = 0;
    this.extend(length);
  }

  /** Valid until the column grows. */
  values(): T {
    return this.data.subarray(0, this.length) as T;
  }
}
