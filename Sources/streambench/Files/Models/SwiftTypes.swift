/// The Swift type of each shape. It holds every value that the shape has seen, or else it is `JSONValue`.
struct SwiftTypes {
    struct Property {
        let key: String
        let name: String
        /// Without the `?` of an optional.
        let valueType: String
        /// Whether some object lacks it, and whether some has null for it.
        let gaps: (isAbsent: Bool, isNull: Bool)
        /// Nil unless it holds dates.
        let dates: DateStyle?
        let shape: Shape

        /// One that may be both absent and null is an optional twice, so that it can be written as either.
        var type: String { valueType + (gaps.isAbsent ? "?" : "") + (gaps.isNull ? "?" : "") }
        /// Whether its nil is written as null.
        var isOnlyNull: Bool { gaps == (false, true) }
        var isDoubleOptional: Bool { gaps == (true, true) }
    }

    /// Deeper than this, generated types stop being of use to anyone.
    private static let maxDepth: Int = 24

    /// The objects that are declared, the shallowest first.
    let declared: [ObjectShape]
    let names: TypeNames
    let stringEnums: StringEnums
    private let options: ModelOptions
    /// Whether the conversions of a lenient decoder may be counted on.
    private let isLenient: Bool

    init(_ root: Shape, record: (object: ObjectShape, noun: String)?, isLenient: Bool, options: ModelOptions) {
        let occurrences = Occurrence.all(in: root) {
            $0.tally.kinds.count == 1 || isLenient && $0.isTableOrEmptyArray && $0.object?.fieldCount == 0
        }
        .filter {
            ($0.depth < Self.maxDepth || $0.isVariant && $0.depth == Self.maxDepth)
                && ($0.object.fieldCount > 0 || $0.object.tagged != nil)
        }
        self.declared = occurrences.map(\.object)
        var names = TypeNames(
            occurrences, root: root,
            record: record.flatMap { record in occurrences.contains { $0.object === record.object } ? record : nil })
        self.stringEnums = StringEnums(in: options.makesEnums ? declared : [], names: &names)
        (self.names, self.isLenient, self.options) = (names, isLenient, options)
    }

    func properties(of object: ObjectShape) -> [Property] {
        var names = SwiftNames.properties
        let styles = dateStyles(of: object)
        return object.fields.map { key, field in
            let dates = styles.first(where: field.dateStyles.contains)
            // Of a row's values no shape is converted.
            let type =
                object.isRow && field.isTableOrEmptyArray
                ? "JSONValue" : type(of: field, isInModel: true, hasDates: dates != nil)
            return Property(
                key: key, name: names.property(for: key),
                valueType: type.hasSuffix("?") ? String(type.dropLast()) : type,
                gaps: object.gaps(in: field), dates: type.split { "[]:? ".contains($0) }.contains("Date") ? dates : nil,
                shape: field)
        }
    }

    /// A `Codable` model has one strategy for all its dates, so it gets the one that serves the most.
    private func dateStyles(of object: ObjectShape) -> [DateStyle] {
        guard options.findsDates else { return [] }
        guard options.style == .codable || object.isRow else { return DateStyle.allCases }
        let served = object.fields.flatMap(\.shape.dateStyles)
        return DateStyle.allCases.max { one, other in served.count { $0 == one } < served.count { $0 == other } }.map {
            [$0]
        } ?? []
    }

    /// - Parameter hasDates: Whether the strings in it are dates, which only a model can say how to read.
    func type(of shape: Shape, isInModel: Bool, hasDates: Bool = false, around: [Shape] = []) -> String {
        let isEndless = around.count >= Self.maxDepth || around.contains { $0 === shape }
        let inner = { (inner: Shape?) in
            inner.map { type(of: $0, isInModel: isInModel, hasDates: hasDates, around: around + [shape]) }
                ?? "JSONValue"
        }
        let (tally, converts) = (shape.tally, isLenient && (isInModel || !around.isEmpty))
        let name: String? =
            switch tally.kinds {
            case _ where isEndless: String?.none
            case [.string]:
                hasDates ? "Date" : stringEnums[shape] ?? "String"
            case [.bool]: "Bool"
            case [.integer], [.fraction]: tally.fits.numberType
            case [.string, .integer] where converts, [.string, .fraction] where converts:
                tally.fits.numberType ?? "String"
            case [.array]: "[\(inner(shape.element))]"
            case _ where tally.kinds == [.object] || converts && shape.isTableOrEmptyArray:
                shape.object.flatMap {
                    $0.fieldCount == 0 && $0.tagged == nil
                        ? "[String: \(inner($0.member))]" : tally.kinds == [.object] ? names[$0] : nil
                }
            default: String?.none
            }
        return (name ?? "JSONValue") + (tally[.null] > 0 ? "?" : "")
    }

    /// Whether the type would hold itself other than through an array or a dictionary.
    ///
    /// - Parameter throughEnums: If not, a way through an enum does not count, since that can be indirect.
    func holdsItself(_ object: ObjectShape, throughEnums: Bool) -> Bool {
        var (pending, seen) = ([object], Set<ObjectIdentifier>())
        while let outer = pending.popLast() {
            let inner =
                outer.fields.compactMap { $0.shape.tally.kinds == [.object] ? $0.shape.object : nil }
                + (throughEnums ? outer.variants.map(\.object) : [])
            if inner.contains(where: { $0 === object }) { return true }
            pending += inner.filter { seen.insert(ObjectIdentifier($0)).inserted }
        }
        return false
    }
}

extension Shape {
    /// Those for the strings that it, or its innermost arrays and dictionaries, hold.
    fileprivate var dateStyles: [DateStyle] {
        levels.last.flatMap { $0.tally.kinds == [.string] ? $0.tally.fits.dateStyles : nil } ?? []
    }
}
