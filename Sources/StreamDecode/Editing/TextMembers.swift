#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Finds the members of an object in a text by the keys that its model writes, which the text may spell in another way.
struct TextMembers {
    private let spot: TextSpot
    private let object: Node?
    /// What the model has asked, by each key that it may write for that.
    private var questions: [String: KeyTrace.Question] = [:]
    /// The members by their keys in the text. It is made on first use.
    private var byKey: [String: [Int]]?

    init(at spot: TextSpot) {
        (self.spot, self.object) = (spot, spot.value?.kind == .object ? spot.value : nil)
        guard let object, let asked = spot.trace.questions[KeyTrace.Place(object)] else { return }
        let isSnakeCase = if case .convertFromSnakeCase = object.session.rules.keyStrategy { true } else { false }
        for question in asked {
            let converted = isSnakeCase ? question.key.snakeCased : question.key
            if questions[converted] == nil { questions[converted] = question }
            guard let rules = question.naming?.rules else { continue }
            if let renamed = KeySpelling.spell(question.key, as: converted, by: rules) { questions[renamed] = question }
        }
    }

    /// - Parameter withTwins: Whether to look for the members that the model would read in its place.
    mutating func spot(for name: Node.ChildName, withTwins: Bool = false) -> TextSpot {
        let key = name.key ?? ""
        let question = name.occurrence == 0 ? questions[key] : nil
        let index = question.map(\.value) ?? members(withKey: key).dropFirst(name.occurrence).first
        let value = index.flatMap { object?.at($0) }
        let twins = withTwins && name.occurrence == 0 ? value.map { self.twins(of: $0, asked: question) } : nil
        return spot.child(value, twins: twins ?? []) { step in
            step.key.map { $0 == question?.key ?? key || question == nil && $0.snakeCased == key } == true
        }
    }

    private mutating func twins(of member: Node, asked question: KeyTrace.Question?) -> [Int] {
        guard let question, let naming = question.naming, !naming.isCustom, let object else {
            return members(withKey: member.keyToken.repairedString)
        }
        let wanted = naming.names(forWanted: question.key)
        return object.children.filter { index in
            naming.names(for: object.at(index).keyToken.repairedString, codingPath: []).contains { name in
                wanted.contains { $0.text == name.text && $0.isFolded == name.isFolded }
            }
        }
    }

    private mutating func members(withKey key: String) -> [Int] {
        guard let object else { return [] }
        if byKey == nil { byKey = Dictionary(grouping: object.children) { object.at($0).keyToken.repairedString } }
        return byKey?[key] ?? []
    }
}
