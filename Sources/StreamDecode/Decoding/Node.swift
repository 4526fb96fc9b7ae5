/// One value of the document: the `Decoder` that models get, and the handle that all of the library passes around.
///
/// It is three words, so that it fits an existential without an allocation.
struct Node {
    private(set) var context: RunContext
    private var shortIndex: Int32
    /// `leniency`, `innerLeniency` and `facts`. Three fields would each take a register or a place on the stack.
    private var bits: UInt32 = 0
    /// The nearest model around the value.
    private(set) var model: TypeCache.Reference<AnyTypeDecoder>?

    /// The first value of a run, outside any model.
    init(rootOf context: RunContext) {
        self.context = context
        self.shortIndex = Int32(truncatingIfNeeded: context.run.firstValueIndex)
        self = allowing(session.leniency, furtherIn: true).adding(session.rootFacts)
    }

    /// The document that a window holds.
    init(rootOf window: Window, session: Session) {
        self.init(rootOf: RunContext(Run(wholeOf: window), place: .value(Location()), session: session))
    }

    /// The node behind a decoder, if it is one of ours.
    init?(_ decoder: some Decoder) {
        guard let node = ifSameType(decoder, as: Node.self) else { return nil }
        self = node
    }

    /// The same for a wrapper that works under no other decoder.
    init(of decoder: any Decoder, for wrapper: String) throws {
        guard let node = Node(decoder) else {
            throw DecodingError.dataCorrupted(
                Location(codingPath: decoder.codingPath).context("\(wrapper) needs StreamDecoder."))
        }
        self = node
    }

    var index: Int { Int(shortIndex) }
    var session: Session { context.session }
    var event: Event { context.events[index] }
    var kind: Event.Kind { event.kind }
    var token: ScalarToken { context.events.token(at: index) }
    var location: Location { context.locator.location(of: index, context.openedObjects) }
    /// Where the value is in the document, or the value that it stands for.
    var origin: (window: Window, offset: Int) { context.origin ?? (context.run.window, event.tokenStart) }
    @inline(__always)
    var byteOffset: Int { context.origin?.offset ?? event.tokenStart }
    /// Whether this is a container that is too large for the window, which holds only its opening bracket.
    var isLarge: Bool { event.isUnclosed }
    var large: LargeContainer? { isLarge ? context.run.large : nil }
    var modelDecoder: AnyTypeDecoder? { model?.object }

    /// What this value of an `.object` source is, if it is not JSON.
    @inline(__always)
    var standIn: StandIn? {
        event.hasEscapes ? StandIn(text: token.bytes, among: session.options.standIns) : nil
    }

    /// Another value of the same run, under the same rules.
    func at(_ index: Int) -> Node {
        changed { $0.shortIndex = Int32(truncatingIfNeeded: index) }
    }

    /// The first value of another run, under the same rules.
    func moved(to context: RunContext) -> Node {
        at(context.run.firstValueIndex).changed { $0.context = context }
    }

    /// The indices of the values in this array or object, which must fit the window.
    @inline(__always)
    var children: EventView.Siblings { context.events.children(ofValueAt: index) }

    func noteOpening(with keyType: KeyType, naming: KeyNaming?) throws {
        do { try context.openedObjects.open(index, with: keyType, naming: naming) } catch {
            throw passedLimit(.outOfMemory)
        }
    }

    /// Call it before all of this object is read, as for a dictionary.
    func takeKeysAsData() throws {
        context.openedObjects.takeKeysAsData(index)
        if !facts.isDisjoint(with: [.isWatched, .isInspected]) { try noteReadingAll() }
    }

    @inline(never)
    private func noteReadingAll() throws {
        try askForAllKeys()
        try KeyWatch.noteReadingAll(of: self)
    }

    /// The text of this member's key.
    var keyToken: StringToken { context.events.stringToken(of: context.events.key(ofValueAt: index)) }

    /// The key of this member, as the file has it.
    func writtenKey() throws -> String {
        try keyToken.string ?? replacingInvalidUnicode(in: context.events.key(ofValueAt: index))
    }
}

// The rules at a value, and the same value under other rules.
extension Node {
    var leniency: LenientRules { LenientRules(rawValue: UInt8(truncatingIfNeeded: bits)) }
    /// The rules for the properties of the models inside the value. A `Mapper` adds only to `leniency`, and so converts
    /// its own values without making those models lenient.
    var innerLeniency: LenientRules { LenientRules(rawValue: UInt8(truncatingIfNeeded: bits >> 8)) }
    var facts: PlaceFacts { PlaceFacts(rawValue: UInt16(truncatingIfNeeded: bits >> 16)) }

    /// Whether someone has asked for conversions, and so for those that lose or guess something too.
    var coerces: Bool { innerLeniency.contains(.converts) }

    /// Whether an optional that is malformed is nil even without a lenient rule, as it is for a `Mapper`.
    var forgivesOptionals: Bool {
        facts.contains(.isMapped) && facts.isDisjoint(with: [.isSealed, .wantsExactTypes])
            && !leniency.contains(.fillsMissing)
    }

    /// With no repairs, here or further in.
    var strict: Node { adding(.isSealed).without(.repairs, furtherIn: true) }

    /// For a look at an object's keys that no watch, audit or snapshot takes for a model's question.
    var unobserved: Node { removing([.isWatched, .isInspected, .isUnfinished]) }

    /// This object, as its properties are read from it.
    var forProperties: Node {
        removing(.ofOneMapper).changed { $0.bits = $0.bits & ~0xFF | UInt32(innerLeniency.rawValue) }
    }

    /// The same, for a `Mapper`, which converts its own values unasked.
    var forMapper: Node {
        @inline(__always) get {
            let converts = facts.isDisjoint(with: [.isSealed, .wantsExactTypes])
            let rules: LenientRules = converts ? [.conversions, .guessesDates] : .guessesDates
            return forProperties.changed { $0.bits |= UInt32(rules.rawValue) }.adding([.isMapped, .isInOwnModel])
        }
    }

    /// This value as the whole of a model.
    func asModel(_ decoder: AnyTypeDecoder) -> Node {
        removing(.ofOneModel).changed { $0.model = TypeCache.Reference(decoder) }
    }

    /// - Parameter furtherIn: Whether the models inside the value get the rules too.
    func allowing(_ rules: LenientRules, furtherIn: Bool = false) -> Node {
        changed { $0.bits |= Self.bits(of: facts.contains(.isSealed) ? rules.subtracting(.repairs) : rules, furtherIn) }
    }

    func without(_ rules: LenientRules, furtherIn: Bool = false) -> Node {
        changed { $0.bits &= ~Self.bits(of: rules, furtherIn) }
    }

    func adding(_ facts: PlaceFacts) -> Node { changed { $0.bits |= UInt32(facts.rawValue) << 16 } }
    func removing(_ facts: PlaceFacts) -> Node { changed { $0.bits &= ~(UInt32(facts.rawValue) << 16) } }

    private static func bits(of rules: LenientRules, _ furtherIn: Bool) -> UInt32 {
        UInt32(rules.rawValue) | (furtherIn ? UInt32(rules.rawValue) << 8 : 0)
    }

    private func changed(_ change: (inout Node) -> Void) -> Node {
        var node = self
        change(&node)
        return node
    }
}

extension Node {
    /// A node that does not keep its context alive.
    struct Loan: BitwiseCopyable {
        private let context: Borrowed<RunContext>
        private var shortIndex: Int32
        private let bits: UInt32
        private let model: TypeCache.Reference<AnyTypeDecoder>?

        @inline(__always)
        init(_ node: Node) {
            (context, shortIndex, bits, model) = (Borrowed(node.context), node.shortIndex, node.bits, node.model)
        }

        /// Moves to another value of the same run.
        @inline(__always)
        mutating func move(to index: Int) { shortIndex = Int32(truncatingIfNeeded: index) }

        @inline(__always)
        func with<Result>(_ body: (Node) throws -> Result) rethrows -> Result {
            @inline(__always) func lend(_ context: RunContext) throws -> Result {
                try body(Node(context: context, shortIndex: shortIndex, bits: bits, model: model))
            }
            return try context.with(lend)
        }
    }

    @inline(__always)
    private init(context: RunContext, shortIndex: Int32, bits: UInt32, model: TypeCache.Reference<AnyTypeDecoder>?) {
        (self.context, self.shortIndex, self.bits, self.model) = (context, shortIndex, bits, model)
    }
}

/// What is known about the place of a value from the way down to it. A value hands them on to those inside it.
struct PlaceFacts: OptionSet, Hashable {
    let rawValue: UInt16

    /// Inside a `StrictlyDecoded` type, where no repair can be switched back on.
    static var isSealed: PlaceFacts { PlaceFacts(rawValue: 1 << 0) }
    /// A `Mapper` reads the value, or the collection that it is in.
    static var isMapped: PlaceFacts { PlaceFacts(rawValue: 1 << 1) }
    /// That `Mapper` has been given a date strategy.
    static var usesMapperDates: PlaceFacts { PlaceFacts(rawValue: 1 << 2) }
    /// The nearest model has a date strategy of its own.
    static var hasOwnDates: PlaceFacts { PlaceFacts(rawValue: 1 << 3) }
    /// The nearest model has key rules of its own.
    static var hasOwnKeyRules: PlaceFacts { PlaceFacts(rawValue: 1 << 4) }
    /// The decoder's key strategy or rules may apply, or a rule with a path from some model around the value.
    static var renamesKeys: PlaceFacts { PlaceFacts(rawValue: 1 << 5) }
    /// The value, or one around it, has a `KeyWatch`.
    static var isWatched: PlaceFacts { PlaceFacts(rawValue: 1 << 6) }
    /// Inside a nested container, whose keys are not the names of the model's properties.
    static var hidesDeclaredDefaults: PlaceFacts { PlaceFacts(rawValue: 1 << 7) }
    /// Inside an object that is read as a list, such as `{"0":"a","2":"b"}`.
    static var isInsideList: PlaceFacts { PlaceFacts(rawValue: 1 << 8) }
    /// The value of MongoDB's `$date`.
    static var isExtendedDate: PlaceFacts { PlaceFacts(rawValue: 1 << 9) }
    /// The value of MongoDB's `$numberLong` or the like: a number that is written as a string.
    static var isExtendedNumber: PlaceFacts { PlaceFacts(rawValue: 1 << 10) }
    /// Inside a `Mappable` or a `Deserializable` model, or a `@Lenient` property, at any depth.
    static var isInOwnModel: PlaceFacts { PlaceFacts(rawValue: 1 << 11) }
    /// The decoder has `Strictness.exactTypes`.
    static var wantsExactTypes: PlaceFacts { PlaceFacts(rawValue: 1 << 12) }
    /// The session's `KeyAudit`, `ProblemSearch` or `KeyTrace` must hear of the models and objects that are read.
    static var isInspected: PlaceFacts { PlaceFacts(rawValue: 1 << 13) }

    /// In a snapshot: the container around the value is open, or was so in an earlier one.
    static var isLive: PlaceFacts { PlaceFacts(rawValue: 1 << 14) }
    /// The value, or the nearest model or collection around it, is open now.
    static var isUnfinished: PlaceFacts { PlaceFacts(rawValue: 1 << 15) }

    /// With any of these, comparing the bytes of keys is not enough to find a member.
    static var needsKeyIndex: PlaceFacts { [.renamesKeys, .hasOwnKeyRules, .isWatched, .isInspected, .isUnfinished] }
    /// These are about the nearest model, so a model inside it starts without them.
    static var ofOneModel: PlaceFacts { [.hidesDeclaredDefaults, .hasOwnKeyRules, .hasOwnDates] }
    /// These are about one `Mapper`, so they do not reach the properties of a model inside it.
    static var ofOneMapper: PlaceFacts { [.isMapped, .usesMapperDates] }
}
