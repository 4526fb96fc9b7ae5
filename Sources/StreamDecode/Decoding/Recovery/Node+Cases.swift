extension Node {
    func refusal(asCaseOf type: Any.Type) -> DecodingError {
        corrupted("Cannot initialize \(type) from this value.")
    }

    /// The one case of a `CaseIterable` enum of strings that differs from this string only in letter case, if
    /// conversions are allowed. Using it is a repair.
    func caseInOtherLetters<Model>(of type: Model.Type) -> Model? {
        guard leniency.contains(.converts), let text = String.exact(token),
            let match = session.caseNames(of: type).byLowercase[text.lowercased()], match.name != text
        else { return nil }
        report(.converted, expected: String(describing: type), action: "read as \(match.name.quotedAsJSON)")
        return match.value as? Model
    }
}

extension Session {
    fileprivate func caseNames(of type: Any.Type) -> CaseNames {
        let names = caseNames[ObjectIdentifier(type)] ?? CaseNames(of: type)
        caseNames[ObjectIdentifier(type)] = names
        return names
    }
}

/// The cases of a `CaseIterable` enum of strings. For any other type there are none.
struct CaseNames {
    /// Cases that differ from one another only in letter case are left out.
    let byLowercase: [String: (name: String, value: Any)]

    init(of type: Any.Type) {
        func cases<Cases: CaseIterable & RawRepresentable>(of type: Cases.Type) -> [(name: String, value: Any)] {
            type.allCases.compactMap { value in (value.rawValue as? String).map { ($0, value) } }
        }
        let all = (type as? any (CaseIterable & RawRepresentable).Type).map { cases(of: $0) } ?? []
        self.byLowercase = Dictionary(grouping: all) { $0.name.lowercased() }.compactMapValues {
            $0.count == 1 ? $0[0] : nil
        }
    }
}
