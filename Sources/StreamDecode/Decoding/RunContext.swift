/// A run of events that is being decoded, with its place in the document.
///
/// `events` borrows from `run.window`, which does not change while this reference to it lives.
final class RunContext {
    enum Place {
        /// The run is one value, at this location.
        case value(Location)
        /// The run's values are children of the container at this location.
        case inside(Location)

        var location: Location {
            switch self {
            case .value(let location), .inside(let location): location
            }
        }
    }

    /// What is too costly to work out each time that a model comes to it. The usual run has none of this.
    final class Kept {
        /// The indexes of large and very wide objects.
        var members: [Members.Identity: Members.Search] = [:]
        /// The indexes of the long arrays that a path has picked elements from.
        var elements: [Int: ElementIndex] = [:]
        /// For the objects in which a dictionary has met a key again: where each key is first.
        var keyOffsets: [Int: [[UInt8]: Int]] = [:]
        /// The strings that hold JSON.
        var embedded: [Int: EmbeddedJSON] = [:]
    }

    let events: EventView
    let session: Session
    // These two are at hand here to save the hot path a load or a call.
    let decoders: TypeDecoders
    let containerMakers: TypeCache = .containerMakers
    let run: Run
    private let place: Place
    @exclusivity(unchecked) private var madeLocator: Locator?

    /// For text that is not in the document: the value there that it stands for.
    @exclusivity(unchecked) var origin: (window: Window, offset: Int)?
    /// For text written from another decoder's values: that decoder for each value, by offset.
    @exclusivity(unchecked) var foreignDecoders: [Int: any Decoder]?
    /// What a `Mapper` keeps for the model that it is making from this run. Nil for nearly every model.
    @exclusivity(unchecked) var modelState: AnyObject?
    /// The objects around the run's records that the stream hands over with them.
    @exclusivity(unchecked) var parents: [FoundParent?] = []
    /// Set if the run's values are not simply records, but stand where a container should or share a line.
    @exclusivity(unchecked) var oddity: (role: SelectedRecords.Role, sharesLine: Bool)?
    /// The object that was last read at the path `""`, and the outermost model that reads it.
    @exclusivity(unchecked) var sharedObject: (index: Int, owner: TypeCache.Reference<AnyTypeDecoder>?)?
    /// Set while the run is read for a snapshot.
    @exclusivity(unchecked) var live: (any LiveReading)?
    @exclusivity(unchecked) var wideObjects: WideObjects = WideObjects()
    @exclusivity(unchecked) var openedObjects: OpenedObjects
    @exclusivity(unchecked) var optionalObject: OptionalObject = OptionalObject()
    /// Set once an object of the run is opened under a `KeyAudit`.
    @exclusivity(unchecked) var askedKeys: AskedKeys? { didSet { borrowedAskedKeys = askedKeys.map(Borrowed.init) } }
    /// The same, for the search of each key.
    @exclusivity(unchecked) private(set) var borrowedAskedKeys: Borrowed<AskedKeys>?
    @exclusivity(unchecked) private var madeKept: Kept?

    init(_ run: Run, place: Place, session: Session) {
        self.events = run.window.view
        self.decoders = session.decoders
        self.session = session
        self.run = run
        self.place = place
        self.openedObjects = OpenedObjects(among: run.events)
    }

    /// Whether the run is the document's root.
    var isWholeDocument: Bool { if case .value(let location) = place { location.components.isEmpty } else { false } }

    var kept: Kept {
        if let madeKept { return madeKept }
        let kept = Kept()
        madeKept = kept
        return kept
    }

    var locator: Locator {
        if let madeLocator { return madeLocator }
        let locator = Locator(run, place: place, keyRules: session.rules.keyRules)
        madeLocator = locator
        return locator
    }

    /// Parses text that stands in for the value at `location`.
    convenience init(json: String, at location: Location, maxDepth: Int, session: Session) throws {
        var options = session.options
        options.limits.maxDepth = maxDepth
        let window = try json.withBytes { try Window(parsing: $0, options: options) }
        self.init(Run(wholeOf: window), place: .value(location), session: session)
    }
}
