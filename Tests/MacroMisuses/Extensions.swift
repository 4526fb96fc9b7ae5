// See `Extended.swift`.

#if STRUCT_KEYS  // redeclaration of 'CodingKeys'
extension Account {
    private enum CodingKeys: CodingKey { case other }
}
#elseif STRUCT_INIT  // redeclaration of 'init(from:)'
extension Account {
    /// Reads it.
    public init(from decoder: any Decoder) throws { self.init(password: "") }
}
#elseif STRUCT_ENCODE  // redeclaration of 'encode(to:)'
extension Account {
    /// Writes it.
    public func encode(to encoder: any Encoder) {}
}
#elseif READ_ONLY_KEYS  // redeclaration of 'CodingKeys'
extension Session {
    enum CodingKeys: String, CodingKey { case token = "t" }
}
#elseif ENUM_INIT  // redeclaration of 'init(from:)'
extension Plan {
    init(from decoder: any Decoder) throws { self = .free }
}
#elseif CLASS_KEYS  // redeclaration of 'CodingKeys'
extension Group {
    private enum CodingKeys: CodingKey { case other }
}
#elseif CLASS_ENCODE  // redeclaration of 'encode(to:)'
extension Group {
    func encode(to encoder: any Encoder) throws {}
}
#elseif CLASS_INIT  // 'required' initializer
extension Group {
    convenience init(from decoder: any Decoder) throws { self.init() }
}
#elseif FINAL_CLASS_INIT  // redeclaration of 'init(from:)'
extension User {
    convenience init(from decoder: any Decoder) throws { self.init() }
}
#elseif SUBCLASS_INIT  // redeclaration of 'init(from:)'
extension Team {
    convenience init(from decoder: any Decoder) throws { try self.init(JSONString: "{}") }
}
#elseif SUBCLASS_ENCODE  // overrides a 'final'
extension Team {
    override func encode(to encoder: any Encoder) throws {}
}
#endif
