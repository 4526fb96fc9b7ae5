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
