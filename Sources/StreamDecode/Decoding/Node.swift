/// One value of the document: the `Decoder` that models get, and the handle that both fronts pass around.
///
/// It is three words, so that it fits an existential without an allocation.
struct Node {
    let context: RunContext
    private let shortIndex: Int32
    var mode: Mode
    /// The nearest model around the value.
    var model: TypeCache.Reference<AnyTypeDecoder>?

    @inline(__always)
    init(context: RunContext, index: Int, mode: Mode, model: TypeCache.Reference<AnyTypeDecoder>?) {
        self.context = context
        self.shortIndex = Int32(truncatingIfNeeded: index)
        self.mode = mode
        self.model = model
    }

    /// The first value of a run, outside any model.
    init(rootOf context: RunContext) {
        self.init(context: context, index: context.run.firstValueIndex, mode: context.session.rootMode, model: nil)
    }

    /// The node behind a decoder, if it is one of ours.
    @inline(__always)
    init?(_ decoder: some Decoder) {
        guard let node = ifSameType(decoder, as: Node.self) else { return nil }
        self = node
    }

    var index: Int { Int(shortIndex) }
    var session: Session { context.session }
    var event: Event { context.events[index] }
    var kind: Event.Kind { event.kind }
    var token: ScalarToken { context.events.token(at: index) }
    var location: Location { context.locator.location(of: index) }
    /// Where the value is in the document, or the value that it stands for.
    var origin: (window: Window, offset: Int) { context.origin ?? (context.run.window, event.tokenStart) }
    @inline(__always)
    var byteOffset: Int { context.origin?.offset ?? event.tokenStart }
    /// Whether this is a container that is too large for the window, which holds only its opening bracket.
    var isLarge: Bool { event.isUnclosed }
    var large: LargeContainer? { isLarge ? context.run.large : nil }
    var modelDecoder: AnyTypeDecoder? { model?.object }

    /// What this value of an `.object` source is, if it is not JSON.
    var standIn: StandIn? {
        @inline(__always) get {
            event.hasEscapes ? StandIn(text: token.bytes, among: session.options.standIns) : nil
        }
    }

    /// Another value of the same run, under the same rules.
    @inline(__always)
    func at(_ index: Int) -> Node {
        Node(context: context, index: index, mode: mode, model: model)
    }

    /// The first value of another run, under the same rules.
    func moved(to context: RunContext) -> Node {
        Node(context: context, index: context.run.firstValueIndex, mode: mode, model: model)
    }

    @inline(__always)
    func with(_ mode: Mode) -> Node {
        Node(context: context, index: index, mode: mode, model: model)
    }

    /// This value as the whole of a model.
    @inline(__always)
    func asModel(_ decoder: AnyTypeDecoder) -> Node {
        Node(context: context, index: index, mode: mode.subtracting(.ofOneModel), model: TypeCache.Reference(decoder))
    }

    /// `null`, `{}` or `[]` in place of a value that is missing at `location`.
    func blank(_ kind: Event.Kind, at location: Location) -> Node {
        let blank = RunContext(blank: kind, at: location, session: session)
        blank.origin = origin
        return moved(to: blank)
    }

    /// The indices of the values in this array or object, which must fit the window.
    var children: EventView.Siblings {
        @inline(__always) get { context.events.children(ofValueAt: index) }
    }

    /// The text of this member's key.
    var keyToken: StringToken { context.events.stringToken(of: context.events.key(ofValueAt: index)) }

    /// The key of this member, as the file has it.
    func writtenKey() throws -> String {
        try keyToken.string ?? replacingInvalidUnicode(in: context.events.key(ofValueAt: index))
    }
}
