const NOTHING: Buffer = Buffer.alloc(0);

/** Joins pieces as they come. A list of them would cost a hundred times their size when they come a byte at a time. */
export class ByteCollector {
  size = 0;
  private room = NOTHING;

  add(piece: Buffer): void {
    const size = this.size + piece.length;
    if (this.size === 0) this.room = piece;
    else {
      if (size > this.room.length) {
        const larger = Buffer.allocUnsafe(2 ** Math.ceil(Math.log2(size)));
        this.room.copy(larger, 0, 0, this.size);
        this.room = larger;
      }
      piece.copy(this.room, this.size);
    }
    this.size = size;
  }

  peek(): Buffer {
    return this.size === this.room.length ? this.room : this.room.subarray(0, this.size);
  }

  take(): Buffer {
    const bytes = this.peek();
    this.room = NOTHING;
    this.size = 0;
    return bytes;
  }
}
