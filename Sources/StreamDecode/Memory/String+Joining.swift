extension String {
    /// The parts in a row, in one allocation. Interpolation grows the string, which counts for errors that are thrown away.
    init(joining parts: String...) {
        self.init(unsafeUninitializedCapacity: parts.reduce(0) { $0 + $1.utf8.count }) { buffer in
            let output = WritableBytes(start: buffer.baseAddress.unsafelyUnwrapped, count: buffer.count)
            return parts.reduce(0) { written, part in
                part.withBytes {
                    output.write($0, at: written)
                    return written + $0.count
                }
            }
        }
    }
}
