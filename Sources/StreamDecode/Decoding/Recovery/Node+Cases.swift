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
