#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The settings that turn models into text.
struct EncodingRules: Sendable {
    var formatting: JSONEncoder.OutputFormatting = []
    /// Nil when nobody chose. `DateForm` says what holds then.
    var dateStrategy: JSONEncoder.DateEncodingStrategy?
    var dataStrategy: JSONEncoder.DataEncodingStrategy = .base64
    var floatStrategy: JSONEncoder.NonConformingFloatEncodingStrategy = .throw
    var keyStrategy: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys
    var userInfo: [CodingUserInfoKey: any Sendable] = Dictionary()
    /// False while a value is written only to see which case it is read back as.
    var checksUntagged: Bool = true
    /// Set for the value of an `Editable`. Such a session is never a spare one, and neither is the next kind.
    var edit: EditRules?
    /// Set for the records of a writer.
    var recordFormat: RecordWriter.Format?

    /// Whether anything but the formatting has been set.
    var hasStrategies: Bool {
        @inline(__always) get {
            guard case nil = dateStrategy, case .base64 = dataStrategy, case .throw = floatStrategy else { return true }
            return !keepsKeys || !userInfo.isEmpty || !checksUntagged
        }
    }

    /// Whether keys are written as a model gives them, unless it has rules of its own.
    var hasDirectKeys: Bool { keepsKeys && edit?.renames.isEmpty != false }

    var keepsKeys: Bool { if case .useDefaultKeys = keyStrategy { true } else { false } }
}

/// How the value of an `Editable` is written: for the decoder that has read it, and in one way only, so that two texts can
/// be compared.
///
/// A date or number that cannot be written for that decoder becomes a mark, and is an error only if it has changed.
struct EditRules: Sendable {
    static var mark: String { "\u{0}unwritable " }

    /// How a string that starts with the mark starts in JSON.
    static let quotedMark: [UInt8] = mark.quotedAsJSON.utf8.dropLast()

    /// The decoder's rules that rename a key at every depth.
    let renames: [KeyRule]
    /// Nil if the decoder names none.
    let dateMethod: DateStrategy.Method?
}
