// The standard library has an `init(from:)` for each of these raw values. Unless ours names the same one, the compiler
// cannot choose between the two, and silently writes a third, which reads `{"small":{}}`.

extension Mappable where Self: RawRepresentable, RawValue == String {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == Bool {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == Double {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == Float {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == Int {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == Int8 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == Int16 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == Int32 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == Int64 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Mappable where Self: RawRepresentable, RawValue == Int128 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == UInt {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == UInt8 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == UInt16 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == UInt32 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

extension Mappable where Self: RawRepresentable, RawValue == UInt64 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Mappable where Self: RawRepresentable, RawValue == UInt128 {
    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws { self = try Mapper.make(Self.self, from: decoder) }
}

// One for each raw value of the standard library, for the reason that `Mappable+RawValues` gives.

extension ReversibleMappable where Self: RawRepresentable, RawValue == String {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == Bool {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == Double {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == Float {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == Int {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == Int8 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == Int16 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == Int32 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == Int64 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension ReversibleMappable where Self: RawRepresentable, RawValue == Int128 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == UInt {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == UInt8 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == UInt16 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == UInt32 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue == UInt64 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension ReversibleMappable where Self: RawRepresentable, RawValue == UInt128 {
    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}
