#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

// Reads an enum whose case only the shape of the value shows.
extension Mapper {
    /// The first of several cases that reads the model's value exactly, or else the first that converts it.
    ///
    ///     self = try map.firstCase({ .number(try $0.from("")) }, { .text(try $0.from("")) })
    ///
    /// If none can read it, the error says why each has failed.
    ///
    /// - Parameters:
    ///   - cases: Each reads one case from the mapper that it is given.
    ///   - line: It tells this call from others, so that a nested value is not tried twice.
    public func firstCase<Model: Decodable>(_ cases: (Mapper) throws -> Model..., line: Int = #line) throws -> Model {
        guard !node.isOpen else { throw NotArrived() }
        let decoder = node.context.decoders.decoder(for: Model.self)
        let all = CaseTrials.Cases(decoder: decoder, line: line, count: cases.count) { "case \($0 + 1)" }
        return try CaseTrials.first(of: all, at: node) { index, _, value in try cases[index](Mapper(value)) }
    }

    /// Like `firstCase`, for `@Mappable(untagged: true)`.
    ///
    /// - Parameters:
    ///   - name: The name of the case at a place in the declaration.
    ///   - read: Reads that case.
    public func _firstCase<Model: _GeneratedModel>(
        name: @escaping (Int) -> String, read: (Int, inout _PropertyReader) throws -> Model?
    ) throws -> Model {
        func make(_ index: Int, from value: Node) throws -> Model? {
            let map = try Mapper(value)
            var reader = _PropertyReader.reading(map)
            defer { reader.finish(map) }
            return try read(index, &reader)
        }
        let shapes = CaseShapes.of(Model.self).with(\.shapes)
        guard !node.isOpen else {
            // A snapshot shows a case only if no other could take its place when more has arrived.
            let fitting = shapes.indices.filter { shapes[$0]?.fits(kindOf: node) == true }
            node.tellSnapshot(.wholeTag)
            guard fitting.count == 1, let model = try make(fitting[0], from: node) else { throw NotArrived() }
            node.tellSnapshot(.onlyCase)
            return model
        }
        let cases = CaseTrials.Cases(
            decoder: node.context.decoders.decoder(for: Model.self), count: shapes.count, name: name)
        return try CaseTrials.first(of: cases, at: node) { index, round, value in
            try round != .exact || shapes[index]?.fits(value) == true ? make(index, from: value) : nil
        }
    }
}

/// What the declaration of an untagged enum says about the JSON of each case.
///
/// In reading, that spares the errors of cases which cannot fit. In writing, it shows which cases no earlier one could read.
final class CaseShapes: TypeCache.Entry {
    /// What a case reads without any conversion, and what it writes.
    struct Shape {
        /// Each stands for its JSON type. Nil if any type may fit.
        fileprivate var kinds: [Event.Kind]?
        fileprivate var requiredKeys: [String] = []
        /// Nil unless it never writes any other.
        fileprivate var allKeys: Set<String>?
        fileprivate var constants: [String: String] = [:]
        fileprivate var isDate: Bool = false

        func fits(kindOf value: Node) -> Bool {
            let kind: Event.Kind =
                switch value.kind {
                case .openString: .string
                case .nonFiniteNumber: .number
                case .false: .true
                default: value.kind
                }
            return kinds?.contains(kind) ?? true
        }

        func fits(_ value: Node) throws -> Bool {
            if isDate, value.token.withNumber({ $0 }) != nil {
                // Unless a strategy says so, it is a guess that digits are a date.
                if case .automatic = value.session.rules.dateStrategy.method ?? .automatic(nil) { return false }
            }
            // A string may stand for a number that is not finite, or for what an object source holds beside JSON.
            if case .convertFromString = value.session.rules.floatStrategy, value.kind == .string { return true }
            guard fits(kindOf: value) else { return value.kind == .string && value.standIn != nil }
            return try requiredKeys.isEmpty || requiredKeys.allSatisfy(Members(value.unobserved).contains)
        }

        fileprivate func mayRead(whatIsWrittenBy other: Shape) -> Bool {
            guard let kinds, let otherKinds = other.kinds else { return true }
            return kinds.contains(where: otherKinds.contains)
                && requiredKeys.allSatisfy { other.allKeys?.contains($0) != false }
                && constants.allSatisfy { other.constants[$0.key] ?? $0.value == $0.value }
        }
    }

    private static let cache: TypeCache = TypeCache()

    /// By the place of each case in the declaration. Nil for one that `#if` has left out.
    let shapes: [Shape?]
    /// Whether an earlier case might read what this one writes.
    let isAmbiguous: [Bool]

    private init(_ type: Any.Type) {
        let (cases, renames) = (_Outline(of: type).cases, OwnRules(of: type)?.hasKeyRules == true)
        let shapes = (0...(cases.last?.index ?? 0)).map { index in
            cases.first { $0.index == index }.map { renames ? Shape() : Shape($0) }
        }
        self.shapes = shapes
        self.isAmbiguous = shapes.indices.map { index in
            shapes[..<index].contains { $0?.mayRead(whatIsWrittenBy: shapes[index] ?? Shape()) == true }
        }
    }

    @inline(__always)
    static func of(_ type: Any.Type) -> TypeCache.Reference<CaseShapes> { cache.entry(for: type) { CaseShapes(type) } }
}

extension CaseShapes.Shape {
    fileprivate init(_ item: _Outline.Case) {
        guard let payload = item.payload else {
            self = item.values.isEmpty ? Self(kinds: [item.names.isEmpty ? .null : .string]) : Self(item.values)
            return
        }
        let (decoder, outline) = (TypeDecoders.shared.decoder(forAny: payload), _Outline(of: payload))
        let isObject = decoder.listsAllReads && outline.choice == nil && !outline.keys.isEmpty
        guard isObject, decoder.ownRules?.hasKeyRules != true else {
            self.init(
                kinds: decoder.isDictionary ? [.object] : Self.kind(of: payload).map { [$0] }, isDate: decoder.readsDate
            )
            return
        }
        self.init(outline.properties)
        let use = KeyUse.of(decoder).object
        (allKeys, constants) = (
            use.isFixed && outline.flattened.isEmpty && !outline.isOpenClass ? use.keys : nil, outline.constants
        )
    }

    private init(_ properties: [_Outline.Property]) {
        let required = properties.filter {
            !$0.hasDefault && $0.constant == nil && $0.paths.count == 1 && !Self.holdsNil($0.type)
        }
        self.init(kinds: [.object], requiredKeys: required.flatMap(\.keys), allKeys: Set(properties.flatMap(\.keys)))
    }

    private static func holdsNil(_ type: (some Decodable).Type) -> Bool {
        TypeDecoders.shared.decoder(for: type).holdsNil
    }

    private static func kind(of type: Any.Type) -> Event.Kind? {
        switch type {
        case is String.Type, is URL.Type, is UUID.Type: .string
        case is Bool.Type: .true
        case is any JSONScalar.Type: .number
        case is any AlwaysArray.Type: .array
        case let model as any _GeneratedModel.Type: model._hasNamedCases ? .string : nil
        default: nil
        }
    }
}

private protocol AlwaysArray {}

extension Array: AlwaysArray {}
extension Set: AlwaysArray {}
