/** A list of 32-bit integers that the garbage collector need not look into. */
export class IntList {
  /** Zero where nothing has been written. It is replaced when the list grows. */
  data = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.data.length) this.reserve(this.length + 1);
    this.data[this.length++] = value;
  }

  reserve(size: number): void {
    if (size <= this.data.length) return;
    const grown = new Int32Array(Math.max(size, 2 * this.data.length));
    grown.set(this.data);
    this.data = grown;
  }
}
