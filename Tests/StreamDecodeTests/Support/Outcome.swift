import Foundation
import StreamDecode

/// A value, or as much of an error as must be the same wherever it comes from.
enum Outcome<Value: Equatable>: Equatable {
    case value(Value)
    case failure(Failure)

    init(droppingSteps steps: Int = 0, _ body: () throws -> Value) {
        do { self = .value(try body()) } catch { self = .failure(Failure(error, droppingSteps: steps)) }
    }

    init(droppingSteps steps: Int = 0, awaiting body: () async throws -> Value) async {
        do { self = .value(try await body()) } catch { self = .failure(Failure(error, droppingSteps: steps)) }
    }

    var value: Value? { if case .value(let value) = self { value } else { nil } }
    var failure: Failure? { if case .failure(let failure) = self { failure } else { nil } }
}

enum Failure: Equatable, Sendable {
    case typeMismatch(String)
    case valueNotFound(String)
    /// The path ends with the key.
    case keyNotFound(String)
    case dataCorrupted(String)
    case syntax(JSONSyntaxError.Kind)
    case other(String)

    init(_ error: any Error, droppingSteps steps: Int = 0) {
        func path(_ keys: [any CodingKey]) -> String {
            keys.dropFirst(steps).map { $0.intValue.map { "#\($0)" } ?? $0.stringValue }.joined(separator: ".")
        }
        switch error as? DecodingError {
        case _ where error.syntax != nil: self = .syntax(error.syntax!.kind)
        case .typeMismatch(_, let context): self = .typeMismatch(path(context.codingPath))
        case .valueNotFound(_, let context): self = .valueNotFound(path(context.codingPath))
        case .keyNotFound(let key, let context): self = .keyNotFound(path(context.codingPath + [key]))
        case .dataCorrupted(let context): self = .dataCorrupted(path(context.codingPath))
        default: self = .other("\(type(of: error))")
        }
    }

    /// Whether Foundation's failure is this one. It has no path for a number that does not fit, and no kinds.
    func agrees(withFoundations other: Failure) -> Bool {
        switch (self, other) {
        case (.dataCorrupted, .dataCorrupted("")), (.syntax, .dataCorrupted("")): true
        default: self == other
        }
    }
}

extension Error {
    var syntax: JSONSyntaxError? {
        guard case .dataCorrupted(let context) = self as? DecodingError else { return nil }
        return context.underlyingError as? JSONSyntaxError
    }
}

func errorOf<Value>(_ body: () throws -> Value) -> (any Error)? {
    do { _ = try body() } catch { return error }
    return nil
}

/// SplitMix64.
struct SeededRandom: RandomNumberGenerator {
    var state: UInt64

    init(_ seed: Int) { state = UInt64(seed) }

    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var bits = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        bits = (bits ^ bits >> 27) &* 0x94D0_49BB_1331_11EB
        return bits ^ bits >> 31
    }

    mutating func int(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
    mutating func pick<Element>(_ choices: [Element]) -> Element { choices[int(0...choices.count - 1)] }

    mutating func split(_ bytes: [UInt8], longest: Int) -> [[UInt8]] {
        var rest = bytes[...]
        var chunks: [[UInt8]] = []
        while !rest.isEmpty {
            chunks.append(Array(rest.prefix(int(1...longest))))
            rest = rest.dropFirst(chunks.last!.count)
        }
        return chunks
    }
}
