#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

#if canImport(ObjectiveC)
import ObjectiveC
#endif

// The calls that Apple's systems make in another way than Linux does.

extension Array {
    @inline(__always)
    mutating func append(upTo capacity: Int, filledBy fill: (inout ArrayRoom<Element>) throws -> Void) rethrows {
        #if canImport(Darwin)
        // Before iOS 26 a span needs a library that the program would have to bring along.
        append(contentsOf: try Array(upTo: capacity, filledBy: fill))
        #else
        try append(addingCapacity: capacity) { span in
            try span.withUnsafeMutableBufferPointer { try ArrayRoom.lend($0, filled: &$1, to: fill) }
        }
        #endif
    }
}

extension AsyncIteratorProtocol {
    /// The next element, asked for on the caller's actor where the system can do that, as `for await` asks for it.
    @inline(__always)
    mutating func next(on isolation: isolated (any Actor)?) async throws -> Element? {
        if #available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *) {
            return try await next(isolation: isolation)
        }
        // The caller does not touch the iterator until this returns.
        nonisolated(unsafe) var iterator = self
        defer { self = iterator }
        return try await iterator.next()
    }
}

#if FULL_FOUNDATION
extension JSONDecoder.DateDecodingStrategy {
    /// The formatter of `.formatted`, which is a case only on Apple's systems.
    var formatter: DateFormatter? {
        #if canImport(Darwin)
        if case .formatted(let formatter) = self { return formatter }
        #endif
        return nil
    }
}

extension JSONEncoder.DateEncodingStrategy {
    /// The formatter of `.formatted`, as for reading.
    var formatter: DateFormatter? {
        #if canImport(Darwin)
        if case .formatted(let formatter) = self { return formatter }
        #endif
        return nil
    }
}
#endif

/// Runs one step of a long loop. On Apple's systems Foundation's objects would otherwise pile up until the loop ends.
@inline(__always)
func releasingTemporaries<Result>(_ step: () throws -> Result) rethrows -> Result {
    #if canImport(ObjectiveC)
    try autoreleasepool(invoking: step)
    #else
    try step()
    #endif
}
