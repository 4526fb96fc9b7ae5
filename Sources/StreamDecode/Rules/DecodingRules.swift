#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The settings that turn events into models.
struct DecodingRules: Sendable {
    var keyStrategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys
    var dataStrategy: JSONDecoder.DataDecodingStrategy = .base64
    var floatStrategy: JSONDecoder.NonConformingFloatDecodingStrategy = .throw
    var dateStrategy: DateStrategy = .unnamed
    var userInfo: [CodingUserInfoKey: any Sendable] = [:]
    var keyRules: [KeyRule] = []
    var leniency: Leniency = []
    var strictness: Strictness = []
    var onRepair: (@Sendable (Repair) -> Void)?
}
