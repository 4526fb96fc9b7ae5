/// A run of events that is being decoded, with its place in the document.
///
/// `events` borrows from `run.window`, which does not change while this reference to it lives.
final class Scope {
    enum Place {
        /// The run is one value, at this location.
        case value(Location)
        /// The run's values are children of the container at this location.
        case inside(Location)
    }

    let events: EventView
    let session: Session
    // These three are at hand here to save the hot path a load or a call.
    let renamesKeys: Bool
    let plans: Plans
    let containerMakers: TypeCache = .containerMakers
    let run: Run
    private let place: Place
    private var ancestry: Ancestry?

    /// For text that is not in the document: the offset of the value that it stands for.
    var substituteOffset: Int?
    /// For text written from another decoder's values: that decoder for each value, by offset.
    @exclusivity(unchecked) var foreignDecoders: [Int: any Decoder]?
    /// What a custom key strategy returned, by the index of the value, so that it is not called again for a path.
    var customNames: [Int: String] = [:]
    /// What a front keeps for the model that it is making from this scope. Nil for nearly every model.
    @exclusivity(unchecked) var modelState: AnyObject?
    /// The indexes of large and very wide objects, which are too costly to build for each container.
    var keptIndexes: [MemberIndex.Identity: MemberIndex] = [:]

    init(_ run: Run, place: Place, session: Session) {
        self.events = run.window.view
        self.plans = session.plans
        self.session = session
        self.renamesKeys = session.renamesKeys
        self.run = run
        self.place = place
    }

    /// Parses text that stands in for the value at `location`. Returns nil if it is not JSON.
    convenience init?(json: String, at location: Location, session: Session) {
        var options = session.options
        options.limits.maxDepth = max(options.limits.maxDepth - location.components.count, 1)
        let window = Window(origin: TextPosition())
        json.withBytes { window.text.append($0) }
        guard (try? Parser(framing: .document, offset: 0, options: options).parse(window, isFinal: true)) != nil
        else { return nil }
        self.init(
            Run(window: window, events: 0..<window.events.count, count: 1), place: .value(location), session: session)
    }

    /// A value that the document does not have: `null`, `{}` or `[]`.
    convenience init(blank kind: Event.Kind, at location: Location, session: Session) {
        let window = Window(blank: kind)
        self.init(
            Run(window: window, events: 0..<window.events.count, count: 1), place: .value(location), session: session)
    }

    func location(of index: Int) -> Location {
        var location: Location
        switch place {
        case .value(let own): location = own
        case .inside(let container):
            location = container
            if index == run.firstValueIndex { return location.appending(run.step(toValueAt: index, position: 0)) }
        }
        if index == run.firstValueIndex { return location }
        let ancestry = ancestry ?? Ancestry(run)
        self.ancestry = ancestry
        for value in ancestry.chain(to: index) {
            let (parent, position) = (Int(ancestry[value].parent), Int(ancestry[value].position))
            if parent < 0 {
                if case .inside = place { location.append(run.step(toValueAt: value, position: position)) }
            } else if events[parent].kind == .array {
                location.append(.index(position))
            } else {
                let key = run.window.repairedString(of: events.key(ofValueAt: value))
                location.append(.key(key), as: modelKey(for: key, at: value, in: parent, location))
            }
        }
        return location
    }

    /// The key that a model must have asked for, going by the type that it opened the object with.
    private func modelKey(for key: String, at index: Int, in object: Int, _ location: Location) -> (any CodingKey)? {
        guard let keyType = events[keyTypeNumberOfObjectAt: object].map(KeyType.init(number:)) else { return nil }
        var name = customNames[index] ?? key
        if renamesKeys, customNames[index] == nil {
            let naming = session.keyTable(appliesRules: keyType.appliesRules, path: location.components).naming
            if !naming.isCustom { name = naming.names(for: key, codingPath: [])[0].name.text }
        }
        return keyType.key(named: name) ?? DynamicKey(name)
    }
}
