extension Shape {
    /// Merges the objects that one type would serve.
    func shareTypes(except apart: [ObjectShape]) {
        var count = Int.max
        while case let occurrences = Occurrence.all(in: self), occurrences.count < count {
            count = occurrences.count
            Self.mergeAlike(occurrences.filter { place in !apart.contains { $0 === place.object } }) {
                $0.object.current.likeness(to: $1.object.current, hasSameName: $0.noun == $1.noun)
            }
            foldDataKeys()
        }
    }

    /// Merges the objects that would be declared just alike, which tells no variant what only another has. The variants
    /// themselves stay apart, since each has its tag.
    func shareEqualTypes() {
        var count = Int.max
        while case let occurrences = Occurrence.all(in: self), occurrences.count < count {
            count = occurrences.count
            Self.mergeAlike(occurrences.filter { $0.object.tagged == nil && !$0.isVariant }) { first, second in
                let (own, other) = (first.object.current, second.object.current)
                // Copies of one shape, which variants got for themselves, need only be near.
                let isCopy = own.origin === other.origin
                guard own.holdsTheSameObjects(as: other) else { return nil }
                if isCopy, own.hasOnlyOptionals(beyond: other), other.hasOnlyOptionals(beyond: own) { return 1 }
                return own.isDeclaredLike(other) ? 1 : isCopy ? own.likeness(to: other, hasSameName: false) : nil
            }
        }
    }

    /// Reads `[]` among objects as the empty dictionary that a lenient decoder takes it for.
    func foldObjectsAmongEmptyArrays() {
        for place in Occurrence.all(in: self) {
            for shape in place.object.current.children.flatMap(\.shape.withElements)
            where shape.current.isTableOrEmptyArray {
                guard let object = shape.current.object, Set(object.fields.flatMap(\.shape.tally.broadKinds)).count == 1
                else { continue }
                object.foldFields()
            }
        }
    }

    var isTableOrEmptyArray: Bool { tally.kinds == [.object, .array] && element == nil }

    /// Merges each into the earlier one that it is most like.
    private static func mergeAlike(_ occurrences: [Occurrence], likeness: (Occurrence, Occurrence) -> Double?) {
        var byKey: [String: [Int]] = [:]
        for (position, place) in occurrences.enumerated() where place.object.current === place.object {
            let keys = place.object.fields.map(\.key)
            let matches = Set(keys.flatMap { byKey[$0]?.prefix(200) ?? [] }).sorted()
                .filter { occurrences[$0].object.current !== place.object }
                .compactMap { other in likeness(occurrences[other], place).map { (other, likeness: $0) } }
            if let (best, _) = matches.max(by: { $0.likeness < $1.likeness }) {
                occurrences[best].object.absorb(place.object)
            } else {
                for key in keys { byKey[key, default: []].append(position) }
            }
        }
    }

    /// Whether one type for both would be a worse one for either.
    fileprivate func clashes(with other: Shape) -> Bool {
        let (own, theirs) = (tally.broadKinds, other.tally.broadKinds)
        guard own.isSubset(of: theirs) || theirs.isSubset(of: own) else { return own.count == 1 || theirs.count == 1 }
        if let element, let theirs = other.element, element.clashes(with: theirs) { return true }
        guard let object, let theirs = other.object, object.fieldCount > 0, theirs.fieldCount > 0 else { return false }
        return object.fields.count { theirs.field($0.key) != nil } * 2 <= min(object.fieldCount, theirs.fieldCount)
    }
}

extension ObjectShape {
    /// The share of all their keys that both have, or nil if they should not share a type.
    fileprivate func likeness(to other: ObjectShape, hasSameName: Bool) -> Double? {
        guard member == nil, other.member == nil else { return nil }
        let pairs = other.fields.compactMap { key, theirs in field(key).map { (own: $0, theirs: theirs) } }
        let share = Double(pairs.count) / Double(fieldCount + other.fieldCount - pairs.count)
        let isNear = share == 1 || pairs.count >= 3 && share >= 0.75 || hasSameName && share >= 0.5
        // Optionals that one has already cost it nothing. But nearly any object has an id, a name and some dates, so under
        // another name the two must also have most of all their keys in common.
        func takesIn(_ wide: ObjectShape, _ narrow: ObjectShape) -> Bool {
            (hasSameName
                ? pairs.count * 2 > narrow.fieldCount
                : pairs.count >= 5 && pairs.count * 4 >= narrow.fieldCount * 3 && share >= 0.5)
                && wide.fields.allSatisfy { wide.isOptional($0.shape) || narrow.field($0.key) != nil }
        }
        // A null is no sign that two objects are alike.
        guard hasSameName || pairs.contains(where: { $0.own.tally.kinds != [] && $0.theirs.tally.kinds != [] }) else {
            return nil
        }
        guard isNear || takesIn(self, other) || takesIn(other, self) else { return nil }
        return pairs.count { $0.own.clashes(with: $0.theirs) } * 8 <= pairs.count ? share : nil
    }

    /// Whether merging the two would merge no other objects.
    fileprivate func holdsTheSameObjects(as other: ObjectShape) -> Bool {
        member == nil && other.member == nil
            && other.fields.allSatisfy { key, theirs in
                field(key).map { $0.hasTheSameObjects(as: theirs, merging: (self, other), depth: 0) } ?? true
            }
    }

    /// Whether each field is an optional, or one that the other has with the same kind of value.
    fileprivate func hasOnlyOptionals(beyond other: ObjectShape) -> Bool {
        fields.allSatisfy { key, own in other.field(key).map { !own.clashes(with: $0) } ?? isOptional(own) }
    }

    fileprivate func isDeclaredLike(_ other: ObjectShape) -> Bool {
        fieldCount == other.fieldCount
            && other.fields.allSatisfy { key, theirs in
                guard let own = field(key) else { return false }
                return gaps(in: own) == other.gaps(in: theirs) && own.outline == theirs.outline
            }
    }
}

extension Shape {
    fileprivate var outline: [Set<Tally.Kind>] { levels.map(\.tally.broadKinds) }

    fileprivate func hasTheSameObjects(as other: Shape, merging pair: (ObjectShape, ObjectShape), depth: Int) -> Bool {
        zip(withElements, other.withElements).allSatisfy { own, theirs in
            guard let own = own.object, let theirs = theirs.object, own !== theirs else { return true }
            if own === pair.0, theirs === pair.1 { return true }
            guard own.tagged == nil, theirs.tagged == nil, own.fieldCount == 0, theirs.fieldCount == 0 else {
                return false
            }
            guard let member = own.member, let theirMember = theirs.member else { return true }
            return depth < 8 && member.hasTheSameObjects(as: theirMember, merging: pair, depth: depth + 1)
        }
    }
}
