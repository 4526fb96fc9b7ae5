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
