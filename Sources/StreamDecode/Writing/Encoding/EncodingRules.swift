#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The settings that turn models into text.
struct EncodingRules: Sendable {
    var formatting: JSONEncoder.OutputFormatting = []
    /// Nil when nobody chose: then `Encodable` defers to `Date`, and `Mappable` and `@Lenient` write ISO 8601.
    var dateStrategy: JSONEncoder.DateEncodingStrategy?
    var dataStrategy: JSONEncoder.DataEncodingStrategy = .base64
    var floatStrategy: JSONEncoder.NonConformingFloatEncodingStrategy = .throw
    var keyStrategy: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys
    var userInfo: [CodingUserInfoKey: any Sendable] = [:]
    /// Whether a `JSONValue` and a `RawJSON` are written as they were read, and not as `JSONEncoder` would have them.
    var keepsText: Bool = true
    /// Whether the settings are a `JSONEncoder`'s. Of what a model without `write(to:)` says about reading, only a date
    /// strategy then applies, and only if the encoder names none.
    var isFoundations: Bool = false

    var keepsKeys: Bool { if case .useDefaultKeys = keyStrategy { true } else { false } }
}

extension EncodingRules {
    init(_ encoder: JSONEncoder) {
        self.init(
            formatting: encoder.outputFormatting, dateStrategy: encoder.dateEncodingStrategy,
            dataStrategy: encoder.dataEncodingStrategy, floatStrategy: encoder.nonConformingFloatEncodingStrategy,
            keyStrategy: encoder.keyEncodingStrategy, userInfo: encoder.userInfo, keepsText: false, isFoundations: true)
        if case .deferredToDate = dateStrategy { dateStrategy = nil }
    }
}
