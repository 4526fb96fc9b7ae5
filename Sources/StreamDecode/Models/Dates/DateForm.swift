/// The form that a date has at one place in a document. Reading and writing both ask here, so that they agree.
///
/// The nearest strategy wins: first one that is set for a property or on a `Mapper` or `MapWriter`, then that of the model,
/// and then that of the decoder or encoder.
enum DateForm {
    /// A model has named this strategy.
    case declared(DateStrategy.Method)
    /// The decoder or encoder names a strategy.
    case ofCoder
    /// Nobody names one, inside a `Mappable` or `Deserializable` model. The date is written as ISO 8601. A number is read
    /// too, because earlier releases have stored such numbers.
    case iso8601
    /// Nobody names one, anywhere else. The date is seconds since 2001, as under Foundation.
    case deferredToDate

    /// The form of a date that is read.
    @inline(__always)
    init(at node: Node) {
        self.init(
            ofMap: node.facts.contains(.usesMapperDates) ? node.session.mapperDateStrategy?.strategy : nil,
            ofModel: node.model?.with { $0.ownRules?.dateStrategy },
            coderNamesOne: node.session.rules.dateStrategy.method != nil,
            isInOwnModel: node.facts.contains(.isInOwnModel))
    }

    /// The form that a decoder will expect of a date that is written at the end of the trail.
    init(at trail: borrowing Trail, coderNamesOne: Bool) {
        let (ofMap, ofModel) = (trail.dateStrategyOfMap, trail.dateStrategyOfModel)
        self.init(
            ofMap: ofMap, ofModel: ofModel, coderNamesOne: coderNamesOne,
            isInOwnModel: !coderNamesOne && trail.isInOwnModel)
    }

    @inline(__always)
    private init(ofMap: DateStrategy?, ofModel: DateStrategy?, coderNamesOne: Bool, isInOwnModel: Bool) {
        if let method = ofMap?.method ?? ofModel?.method {
            self = .declared(method)
        } else {
            self = coderNamesOne ? .ofCoder : isInOwnModel ? .iso8601 : .deferredToDate
        }
    }
}

// A reader hands its strategies down from node to node. A writer looks back along its trail, and only when it meets a date.
extension Trail {
    /// The strategy that is set on the nearest `MapWriter`. It does not reach the properties of another model in between,
    /// nor into a model that has rules of its own.
    fileprivate var dateStrategyOfMap: DateStrategy? {
        guard !dateStrategies.isEmpty else { return nil }
        var isProperty = false
        for step in steps.elements.reversed() {
            switch step {
            case .dates(let index): return dateStrategies[index]
            case .mapWriter: return nil
            case .type(let type):
                if type.with({ $0.isMapped || $0.ownRules != nil || $0.isModel && isProperty }) { return nil }
                isProperty = false
            case .key, .literal, .branch: isProperty = isProperty || container(of: step) == .object
            case .index, .entry, .closure: break
            }
        }
        return nil
    }

    /// The strategy of the nearest model. A model that is written as a scalar or an array, and has no rules, does not count.
    fileprivate var dateStrategyOfModel: DateStrategy? {
        var writtenAs: Event.Kind?
        for step in steps.elements.reversed() {
            writtenAs = container(of: step) ?? writtenAs
            if case .type(let type) = step, type.with({ $0.isModel && (writtenAs == .object || $0.ownRules != nil) }) {
                return type.with { $0.ownRules?.dateStrategy }
            }
        }
        return nil
    }
}

extension Mapper {
    /// How this model's own dates are read from here on: at first by the strategy that the type or else the decoder
    /// names, and otherwise by ``DateStrategy/automatic``. The models inside this one are not affected.
    public var dateStrategy: DateStrategy {
        get {
            mapperDateStrategy?.strategy ?? node.modelDecoder?.ownRules?.dateStrategy
                ?? node.session.rules.dateStrategy.method.map { DateStrategy(method: $0) } ?? .automatic
        }
        nonmutating set { state.dateStrategy = (newValue, (mapperDateStrategy?.number ?? -1) + 1) }
    }

    var mapperDateStrategy: (strategy: DateStrategy, number: Int)? { (node.context.modelState as? State)?.dateStrategy }

    /// Makes the strategy that the model has set hold for the values that `body` reads.
    func withDateStrategy<Value>(_ body: () throws -> Value) rethrows -> Value {
        guard let strategy = mapperDateStrategy else { return try body() }
        let outer = node.session.mapperDateStrategy
        node.session.mapperDateStrategy = strategy
        defer { node.session.mapperDateStrategy = outer }
        return try body()
    }
}

/// Makes one property's `@From(date:)` hold until `end`. It reaches the values that are read with `usesMapperDates`.
struct DateScope {
    private let outerStrategy: (strategy: DateStrategy, number: Int)?
    /// What a hand-written subclass has set on its mapper, which must not override the property's strategy.
    private let outerState: AnyObject?

    /// - Parameter property: A number that no other property of the model has.
    init(at object: Node, _ strategy: DateStrategy, property: Int) {
        (outerStrategy, outerState) = (object.session.mapperDateStrategy, object.context.modelState.take())
        // A mapper numbers its own strategies from 0 up.
        object.session.mapperDateStrategy = (strategy, -1 - property)
    }

    func end(at object: Node) {
        (object.session.mapperDateStrategy, object.context.modelState) = (outerStrategy, outerState)
    }
}
