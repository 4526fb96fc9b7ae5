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

/// A source that cannot be read, or a destination that cannot be written.
public struct JSONIOError: LocalizedError, CustomStringConvertible {
    /// The cause.
    @nonexhaustive public enum Kind: Hashable, Sendable {
        /// The source is missing, is a folder, or failed while it was read.
        case unreadable
        /// A gzip or zstd archive is cut short, is corrupt, or asks for more memory than it may have.
        case badArchive
        /// A ``FilePart`` does not fit the file or the call, or the file cannot be cut into parts.
        case badPart
        /// The file changed while it was being decoded.
        case changed
        /// The temporary copy of a source that cannot be read twice could not be written.
        case spoolFailed
        /// That copy would pass ``DecodingLimits/maxSpoolBytes``.
        case spoolTooLarge
        /// The destination could not be written.
        case unwritable
        /// Input was fed, or a record appended, after `finish()`.
        case finished
        /// A stream, decoder or writer was called from inside one of its own calls, as from a callback.
        case reentrantCall
        /// The system refused the memory for a record that was to be written.
        case outOfMemory
    }

    /// The cause.
    public let kind: Kind
    /// What failed and why, with the file's name when there is one.
    public let description: String
    /// The error of the system or the stream, when there is one.
    public let underlyingError: (any Error)?

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    init(_ kind: Kind, _ description: String, underlyingError: (any Error)? = nil) {
        self.kind = kind
        self.description = description
        self.underlyingError = underlyingError
    }

    /// Makes the errors of system calls, which begin with `action`.
    static func failure(_ kind: Kind, _ action: String) -> Descriptor.Failure {
        { code in
            JSONIOError(
                kind, "\(action): \(String(cString: strerror(code))).",
                underlyingError: POSIXErrorCode(rawValue: code).map { POSIXError($0) })
        }
    }
}

/// Refuses a call that begins while another on the same object is still running, as from one of its callbacks.
struct CallGuard {
    private var isBusy: Bool = false

    func checkIdle() throws {
        guard isBusy else { return }
        throw JSONIOError(
            .reentrantCall,
            "A stream, decoder or writer was called while an earlier call on it was still running, as from onRepair, "
                + "onProgress or a model's initialiser. Call it once that has returned.")
    }

    mutating func enter() throws {
        try checkIdle()
        isBusy = true
    }

    mutating func leave() {
        isBusy = false
    }
}
