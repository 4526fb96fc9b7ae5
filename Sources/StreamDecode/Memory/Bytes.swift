#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

#if canImport(Darwin)
import Darwin
#elseif canImport(Musl)
import Musl
#else
import Glibc
#endif

/// Bytes that are borrowed for reading. No call reads outside them.
///
/// Invariants: they are used only while their owner is neither changed nor released. Single loads are checked in debug
/// builds only.
struct Bytes: RandomAccessCollection {
    let start: UnsafeRawPointer
    let count: Int

    var startIndex: Int { 0 }
    var endIndex: Int { count }

    @inline(__always)
    subscript(index: Int) -> UInt8 { load(at: index) }

    /// Eight bytes, the first in the lowest.
    @inline(__always)
    func word(at index: Int) -> UInt64 { UInt64(littleEndian: load(at: index)) }

    /// Four bytes, the first in the lowest.
    @inline(__always)
    func halfWord(at index: Int) -> UInt64 { UInt64(UInt32(littleEndian: load(at: index))) }

    @inline(__always)
    func vector(at index: Int) -> ByteVector { ByteVector(lanes: load(at: index)) }

    /// The 16 bytes from `index` on as two words, with zeros for those past the end.
    ///
    /// No load crosses the eighth byte. A short `String` has just been stored as two words, and such a load would stall.
    @inline(__always)
    func paddedWords(at index: Int) -> (low: UInt64, high: UInt64) {
        let rest = count &- index
        if rest >= 16 { return (word(at: index), word(at: index &+ 8)) }
        return rest >= 8 ? (word(at: index), lastBytes(from: index &+ 8)) : (lastBytes(from: index), 0)
    }

    @inline(__always)
    func paddedVector(at index: Int) -> ByteVector {
        count &- index >= ByteVector.count ? vector(at: index) : ByteVector(words: paddedWords(at: index))
    }

    /// Fewer than eight bytes, by loads that overlap.
    @inline(__always)
    private func lastBytes(from index: Int) -> UInt64 {
        let rest = count &- index
        if rest >= 4 {
            return halfWord(at: index) | halfWord(at: count &- 4) &<< UInt64(truncatingIfNeeded: (rest &- 4) &* 8)
        }
        @inline(__always) func byte(_ place: Int) -> UInt64 {
            UInt64(self[index &+ place]) &<< UInt64(truncatingIfNeeded: place &* 8)
        }
        return rest > 0 ? byte(0) | byte(rest &>> 1) | byte(rest &- 1) : 0
    }

    func slice(_ range: Range<Int>) -> Bytes {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return Bytes(start: start + range.lowerBound, count: range.count)
    }

    func index(ofByte byte: UInt8, from first: Int = 0) -> Int? {
        guard first < count, let match = memchr(start + first, Int32(byte), count - first) else { return nil }
        return UnsafeRawPointer(match) - start
    }

    func equals(_ other: Bytes) -> Bool {
        count == other.count && memcmp(start, other.start, count) == 0
    }

    func precedes(_ other: Bytes) -> Bool {
        let order = memcmp(start, other.start, Swift.min(count, other.count))
        return order == 0 ? count < other.count : order < 0
    }

    /// This is how `String` and `Array` copy the bytes in one go.
    func withContiguousStorageIfAvailable<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows
        -> Result?
    {
        try UnsafeRawBufferPointer(start: start, count: count).withMemoryRebound(to: UInt8.self, body)
    }

    @inline(__always)
    private func load<Value: BitwiseCopyable>(at index: Int) -> Value {
        assert(index >= 0 && index + MemoryLayout<Value>.size <= count)
        return start.loadUnaligned(fromByteOffset: index, as: Value.self)
    }
}

extension Bytes {
    init(_ text: StaticString) {
        self.init(start: text.utf8Start, count: text.utf8CodeUnitCount)
    }

    init(_ buffer: UnsafeRawBufferPointer) {
        self.init(start: buffer.baseAddress ?? Bytes("").start, count: buffer.count)
    }
}

extension ContiguousBytes {
    func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        try withUnsafeBytes { try body(Bytes($0)) }
    }
}

extension String {
    @inline(__always)
    func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        var text = self
        return try text.withUTF8 { try body(Bytes(UnsafeRawBufferPointer($0))) }
    }

    /// Like `withBytes`, for a string that is UTF-8 in one piece, as nearly all are, without retaining it. Otherwise nil.
    @inline(__always)
    func withOwnBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result? {
        try utf8.withContiguousStorageIfAvailable { try body(Bytes(UnsafeRawBufferPointer($0))) }
    }
}

extension [UInt8] {
    @inline(__always)
    init(copying bytes: Bytes) {
        // `init(unsafeUninitializedCapacity:)` would look up metadata.
        self = []
        reserveCapacity(bytes.count)
        append(
            contentsOf: UnsafeBufferPointer(start: bytes.start.assumingMemoryBound(to: UInt8.self), count: bytes.count))
    }
}

extension Collection<UInt8> {
    /// The bytes as `Data`, without a copy if they lie in one piece. Neither it nor a copy of it may outlive `body`.
    func withBorrowedData<Result>(_ body: (Data) throws -> Result) rethrows -> Result {
        let result = try withContiguousStorageIfAvailable { buffer in
            let start = UnsafeMutableRawPointer(mutating: Bytes(UnsafeRawBufferPointer(buffer)).start)
            return try body(Data(bytesNoCopy: start, count: buffer.count, deallocator: .none))
        }
        return try result ?? body(Data(self))
    }
}

extension Decimal {
    /// The digits of a number that has at most 64 bits of them, or else nil.
    ///
    /// No call gives them, so they are guessed from the number's memory. The guess counts only if the same number can be
    /// made from it.
    var shortSignificand: UInt64? {
        guard MemoryLayout<Decimal>.size >= 12 else { return nil }
        return withUnsafeBytes(of: self) { own in
            let guess = own.loadUnaligned(fromByteOffset: 4, as: UInt64.self)
            let made = Decimal(sign: sign, exponent: exponent, significand: Decimal(guess))
            return withUnsafeBytes(of: made) { Bytes($0).equals(Bytes(own)) } ? guess : nil
        }
    }
}

extension UUID {
    func withBytes(_ body: (Bytes) -> Void) {
        withUnsafeBytes(of: uuid) { body(Bytes($0)) }
    }
}

extension Data {
    init(copying bytes: Bytes) {
        self.init(bytes: bytes.start, count: bytes.count)
    }
}

/// Bytes that take no allocation if they are few, as the text of most scalars is.
enum OwnedBytes: Hashable, Sendable {
    /// Up to 16, padded with zeros.
    case few(low: UInt64, high: UInt64, count: UInt8)
    case many([UInt8])

    @inline(__always)
    init(copying bytes: Bytes) {
        guard bytes.count <= 16 else {
            self = .many([UInt8](copying: bytes))
            return
        }
        let (low, high) = bytes.paddedWords(at: 0)
        self = .few(low: low, high: high, count: UInt8(truncatingIfNeeded: bytes.count))
    }

    init(_ bytes: [UInt8]) {
        self = bytes.count > 16 ? .many(bytes) : bytes.withBytes { OwnedBytes(copying: $0) }
    }

    @inline(__always)
    func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        switch self {
        case .few(let low, let high, let count):
            try withUnsafePointer(to: (low.littleEndian, high.littleEndian)) {
                try body(Bytes(start: $0, count: Int(count)))
            }
        case .many(let bytes): try bytes.withUnsafeBytes { try body(Bytes($0)) }
        }
    }
}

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
