/// The stored properties of a class that no initialiser may read: those that a subclass adds while it inherits its
/// initialiser, and those of a plain superclass under `@Mappable`.
///
/// Swift leaves no way to set them. A value for one is an error for the library's own models, and otherwise a repair.
final class UnreadProperties: Sendable {
    /// A class that has not been seen to read any property of its own.
    private struct Suspect: @unchecked Sendable {
        let type: Any.Type
        /// Nil for a class that has no initialiser to decode with.
        let superclass: (any Decodable.Type)?
        /// The keys that would hold its properties.
        let keys: [String]
    }

    /// Nil until there is an instance to look at.
    private let suspects: Locked<[Suspect]?> = Locked(nil)

    /// Whether the model must be watched while it reads this object.
    func mayLoseValue(in object: Node, of model: AnyTypeDecoder) throws -> Bool {
        guard let suspects = suspects.withLock({ $0 }) else { return true }
        if suspects.isEmpty { object.session.wholeClasses.append(ObjectIdentifier(model)) }
        // Looking ahead in a large object would parse it twice.
        return try suspects.contains { try object.isLarge || !Self.values(for: $0.keys, in: object).isEmpty }
    }

    /// Call it when the initialiser has returned.
    func check(_ instance: Any, of model: AnyTypeDecoder, watchedBy watch: KeyWatch) throws {
        let object = watch.object
        var remaining = suspects.withLock { $0 } ?? Self.suspects(in: instance, generated: model.outline.types)
        defer { suspects.withLock { $0 = remaining } }
        remaining.removeAll { $0.superclass != nil && !watch.askedKeys.isDisjoint(with: $0.keys) }
        for suspect in remaining where !watch.openings.isEmpty {
            var lost = try Self.values(for: suspect.keys.filter { !watch.hasRead($0) }, in: object)
            if !lost.isEmpty, let owner = watch.owner, owner !== model {
                let outer = try KeyWatch(on: object, rehearsing: owner, at: object)
                lost = try Self.values(
                    for: suspect.keys.filter { !watch.hasRead($0) && !outer.hasRead($0) }, in: object)
            }
            guard !lost.isEmpty else { continue }
            guard try suspect.superclass == nil || Self.asksForNothingMore(suspect, in: object) else {
                remaining.removeAll { $0.type == suspect.type }
                continue
            }
            let cure =
                suspect.superclass == nil
                ? "Make it @Mappable too."
                : "Make it and its superclass @Mappable, or give it its own init(from:) or init(map:)."
            let reason = "\(suspect.type) has a property for this value, and nothing reads it. \(cure)"
            if model.needsEveryProperty { throw object.session.noteFinal(lost[0].corrupted(reason)) }
            for value in lost {
                object.session.report(
                    value.repair(
                        .defaulted, expected: "\(suspect.type)", action: "kept the initial value", reason: reason))
            }
        }
    }

    private static func suspects(in instance: Any, generated: [Any.Type]) -> [Suspect] {
        let mirrors = Array(Reflection.mirrors(of: instance))
        let firstDecodable = mirrors.last { $0.subjectType is any Decodable.Type }?.subjectType
        return mirrors.compactMap { mirror in
            let (type, superclass) = (mirror.subjectType, mirror.superclassMirror?.subjectType as? any Decodable.Type)
            let isRead =
                type is any Decodable.Type
                ? superclass == nil || generated.contains { $0 == type } : !generated.contains { $0 == firstDecodable }
            let keys = Reflection.propertyNames(in: mirror).flatMap { Set([$0, $0.snakeCased]) }
            return isRead || keys.isEmpty ? nil : Suspect(type: type, superclass: superclass, keys: keys)
        }
    }

    private static func values(for keys: [String], in object: Node) throws -> [Node] {
        let members = try Members(object.removing(.isWatched))
        return try keys.compactMap(members.value).filter { $0.kind != .null }
    }

    /// A subclass with an initialiser of its own may read its properties under other keys.
    private static func asksForNothingMore(_ suspect: Suspect, in object: Node) throws -> Bool {
        let asked = try [suspect.type as? any Decodable.Type, suspect.superclass].compactMap { $0 }.map {
            try KeyWatch(on: object, rehearsing: object.context.decoders.decoder(forAny: $0), at: object).askedKeys
        }
        return asked[0].isSubset(of: asked[1])
    }
}
