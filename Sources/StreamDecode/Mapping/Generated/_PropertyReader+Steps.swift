// The steps of a path, which the macro has parsed. They go through plain objects and short arrays, and give up on all else.
extension _PropertyReader {
    /// Where some steps have led.
    public struct Spot {
        @usableFromInline let lookup: Lookup

        /// For a path whose steps are left to a `Mapper`.
        public static var nowhere: Spot { Spot(.undecided) }

        @usableFromInline
        init(_ lookup: Lookup) { self.lookup = lookup }
    }

    /// A key of the model's object.
    @inlinable @inline(always)
    public func find(_ key: StaticString) -> Spot { Spot(find(own: LiteralKey(key))) }

    /// The same, if the key that comes before it is absent.
    @inlinable @inline(always)
    public func find(_ key: StaticString, unless earlier: Spot) -> Spot {
        if case .absent = earlier.lookup { find(key) } else { earlier }
    }

    /// A key further along a path.
    @inlinable @inline(always)
    public func find(_ key: StaticString, in object: Spot) -> Spot { Spot(find(LiteralKey(key), in: object.lookup)) }

    /// An index further along a path.
    public func find(_ position: Int, in array: Spot) -> Spot {
        guard case .found(let index) = array.lookup else { return Spot(.undecided) }
        let lookup = object.with { ElementIndex.find(position, inShort: $0.at(index)) }
        return Spot(lookup == .absent ? .undecided : lookup)
    }

    @usableFromInline
    func find(own key: LiteralKey) -> Lookup {
        cursor.comparesBytes ? member(key, ofObjectAt: object.with(\.index)) : .undecided
    }

    /// It is never absent, since the path may be meant as one key.
    @usableFromInline
    func find(_ key: LiteralKey, in container: Lookup) -> Lookup {
        guard case .found(let index) = container, object.with({ Members.isPlain($0.at(index)) }) else {
            return .undecided
        }
        let lookup = member(key, ofObjectAt: index)
        return lookup == .absent ? .undecided : lookup
    }

    /// The value of a scalar that needs no rule. Otherwise nil, and for any other type the steps are not taken.
    @inlinable @inline(always)
    func exact<Value>(by steps: (borrowing Self) -> Spot) -> Value? {
        if Value.self == String.self { return asSameType(exactString(at: steps(self).lookup)) }
        if Value.self == Int.self { return asSameType(exactInt(at: steps(self).lookup)) }
        if Value.self == Double.self { return asSameType(exactDouble(at: steps(self).lookup)) }
        if Value.self == Bool.self { return asSameType(exactBool(at: steps(self).lookup)) }
        return nil
    }

    @usableFromInline func exactString(at lookup: Lookup) -> String? { exact(at: lookup) }
    @usableFromInline func exactInt(at lookup: Lookup) -> Int? { exact(at: lookup) }
    @usableFromInline func exactDouble(at lookup: Lookup) -> Double? { exact(at: lookup) }
    @usableFromInline func exactBool(at lookup: Lookup) -> Bool? { exact(at: lookup) }

    @inline(__always)
    private func member(_ key: LiteralKey, ofObjectAt index: Int) -> Lookup {
        guard events[index].length < WideObjects.minMembers else { return .undecided }
        return Lookup(events.firstMember(ofObjectAt: index) { key.matches($0.bytes) })
    }
}
