#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A type with a plan of its own. Everything else is a scalar or a model.
///
/// Only a cast finds these conformances, so each stands in the file of its type or in this one. A linker leaves any
/// other file out of a static archive.
protocol PlanProviding {
    /// A `Plan<Self>`.
    static func makePlan(_ plans: Plans) -> AnyPlan
}

extension Array: PlanProviding where Element: Decodable {
    static func makePlan(_ plans: Plans) -> AnyPlan { ArrayPlan<Element>(plans) }
}

extension Set: PlanProviding where Element: Decodable {
    static func makePlan(_ plans: Plans) -> AnyPlan { SetPlan<Element>(plans) }
}

extension Optional: PlanProviding where Wrapped: Decodable {
    static func makePlan(_ plans: Plans) -> AnyPlan { OptionalPlan<Wrapped>(plans) }
}

extension Dictionary: PlanProviding where Key: Decodable, Value: Decodable {
    static func makePlan(_ plans: Plans) -> AnyPlan {
        if Key.self == String.self { return DictionaryPlan<String, Value>(plans) { key, _ in key } }
        if Key.self == Int.self {
            return DictionaryPlan<Int, Value>(plans) { key, node in
                if let number = Int(key) { return number }
                throw DecodingError.typeMismatch(
                    Int.self, node.location.context("Expected Int key but found String key instead."))
            }
        }
        guard #available(macOS 12.3, iOS 15.4, tvOS 15.4, watchOS 8.5, *),
            let keyType = Key.self as? any CodingKeyRepresentable.Type
        else { return PairsPlan<Key, Value>(plans) }
        return DictionaryPlan<Key, Value>(plans) { key, node in
            if let converted = keyType.init(codingKey: DynamicKey.member(key)) as? Key { return converted }
            throw node.corrupted("Could not convert key to type \(Key.self)")
        }
    }
}

extension JSONValue: PlanProviding {
    static func makePlan(_ plans: Plans) -> AnyPlan { JSONValuePlan() }
}

extension Date: PlanProviding {
    static func makePlan(_ plans: Plans) -> AnyPlan { DatePlan() }
}

extension Data: PlanProviding {
    static func makePlan(_ plans: Plans) -> AnyPlan { DataPlan() }
}

extension URL: PlanProviding {
    static func makePlan(_ plans: Plans) -> AnyPlan { URLPlan() }
}

extension UUID: PlanProviding {
    static func makePlan(_ plans: Plans) -> AnyPlan { UUIDPlan() }
}

#if FULL_FOUNDATION
extension CGSize: PlanProviding {
    static func makePlan(_ plans: Plans) -> AnyPlan { SizePlan() }
}
#endif
