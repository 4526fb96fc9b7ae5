/// A ``Mappable`` model that also writes itself, with one line for each property, or by the macro `@Mappable`.
///
///     extension Country: ReversibleMappable {
///         func write(to map: inout MapWriter) throws {
///             try map.write(name, to: "name")
///             try map.write(continent, to: "location.continent")
///             try map.write(cities, to: "cities")
///         }
///     }
///
/// It is `Encodable`, so every call takes it, either kind of model can hold the other, and `JSONEncoder` writes it too.
public protocol ReversibleMappable: Mappable, Encodable {
    /// Writes the model. A subclass overrides this, and calls `super.write(to:)`.
    func write(to map: inout MapWriter) throws
    /// The same by a shorter way, which only the macro provides. Returns false, and writes nothing, to refuse that way.
    func _write(to writer: inout _DirectWriter) throws -> Bool
    /// Whether a dictionary or an enum in the model's object rules that way out. Only the macro provides it.
    func _clashes(with keys: _SharedKeys) -> Bool
}

extension ReversibleMappable {
    /// Returns false.
    public func _write(to writer: inout _DirectWriter) throws -> Bool { false }
    /// Returns false.
    public func _clashes(with keys: _SharedKeys) -> Bool { false }

    /// Writes the model through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue: Encodable {
    /// Writes the raw value.
    public func write(to map: inout MapWriter) throws { try map.write(rawValue, to: "") }

    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension MapWriter {
    static func write(_ model: some ReversibleMappable, toAny encoder: some Encoder) throws {
        guard let slot = ifSameType(encoder, as: Slot.self) else {
            return try ForeignEncoding.write(model, to: encoder)
        }
        try slot.lend(to: .mapWriter, refusingDuplicates: true) { try write(model, to: $0) }
    }
}
