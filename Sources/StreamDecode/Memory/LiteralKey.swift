/// A key that the macro has checked: it needs no escape, is not empty, and for reading it is ASCII.
///
/// Invariant: its text is a literal, which lives as long as the program.
@usableFromInline
struct LiteralKey: BitwiseCopyable {
    @usableFromInline let start: UnsafePointer<UInt8>
    @usableFromInline let count: Int

    @inlinable @inline(always)
    init(_ text: StaticString) {
        (start, count) = (text.utf8Start, text.utf8CodeUnitCount)
    }

    @inlinable @inline(always)
    init(start: UnsafePointer<UInt8>, count: Int) {
        (self.start, self.count) = (start, count)
    }

    var bytes: Bytes { Bytes(start: start, count: count) }
    var text: String { String(decoding: bytes, as: UTF8.self) }

    /// Like `Bytes.equals`, without a call. Its loads overlap, so that none leaves the text.
    @inline(__always)
    func matches(_ other: Bytes) -> Bool {
        guard other.count == count else { return false }
        guard count >= 8 else {
            guard count >= 4 else {
                return bytes[0] == other[0] && bytes[count &>> 1] == other[count &>> 1]
                    && bytes[count &- 1] == other[count &- 1]
            }
            return bytes.halfWord(at: 0) == other.halfWord(at: 0)
                && bytes.halfWord(at: count &- 4) == other.halfWord(at: count &- 4)
        }
        var index = count &- 8
        while index > 0 {
            guard bytes.word(at: index) == other.word(at: index) else { return false }
            index &-= 8
        }
        return bytes.word(at: 0) == other.word(at: 0)
    }
}

/// A key whose literal ends in spaces that are no part of it, so that it can be copied a vector at a time.
///
/// Invariant: `padding` bytes can be read after the key.
@usableFromInline
struct PaddedKey: BitwiseCopyable {
    @inlinable static var padding: Int { 16 }
    @inlinable static var maxCount: Int { 128 }

    @usableFromInline let literal: LiteralKey

    /// For a literal the compiler makes the check.
    @inlinable @inline(always)
    init(_ text: StaticString) {
        let count = text.utf8CodeUnitCount &- Self.padding
        precondition(count > 0 && count <= Self.maxCount)
        self.literal = LiteralKey(start: text.utf8Start, count: count)
    }
}
