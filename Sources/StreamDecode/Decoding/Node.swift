/// One value of the document: the `Decoder` that models get, and the handle that both fronts pass around.
///
/// It is three words, so that it fits an existential without an allocation.
struct Node {
    let scope: Scope
    private let shortIndex: Int32
    var mode: Mode
    /// The nearest model around the value.
    var model: TypeCache.Reference<AnyPlan>?

    @inline(__always)
    init(scope: Scope, index: Int, mode: Mode, model: TypeCache.Reference<AnyPlan>?) {
        self.scope = scope
        self.shortIndex = Int32(truncatingIfNeeded: index)
        self.mode = mode
        self.model = model
    }

    /// The first value of a scope, outside any model.
    init(rootOf scope: Scope) {
        self.init(scope: scope, index: scope.run.firstValueIndex, mode: scope.session.rootMode, model: nil)
    }

    /// The node behind a decoder, if it is one of ours.
    @inline(__always)
    init?(_ decoder: some Decoder) {
        guard let node = ifSameType(decoder, as: Node.self) else { return nil }
        self = node
    }

    var index: Int { Int(shortIndex) }
    var session: Session { scope.session }
    var event: Event { scope.events[index] }
    var kind: Event.Kind { event.kind }
    var token: ScalarToken { scope.events.token(at: index) }
    var location: Location { scope.locator.location(of: index) }
    /// Where the value is in the document, or the value that it stands for.
    var origin: (window: Window, offset: Int) { scope.origin ?? (scope.run.window, event.tokenStart) }
    @inline(__always)
    var byteOffset: Int { scope.origin?.offset ?? event.tokenStart }
    var large: LargeContainer? { event.isOpen ? scope.run.large : nil }
    var modelPlan: AnyPlan? { model?.object }

    /// What this value of an `.object` source is, if it is not JSON.
    var standIn: StandIn? {
        @inline(__always) get {
            event.hasEscapes ? StandIn(text: token.bytes, among: session.options.standIns) : nil
        }
    }

    /// Another value of the same scope, under the same rules.
    @inline(__always)
    func at(_ index: Int) -> Node {
        Node(scope: scope, index: index, mode: mode, model: model)
    }

    /// The first value of another scope, under the same rules.
    func moved(to scope: Scope) -> Node {
        Node(scope: scope, index: scope.run.firstValueIndex, mode: mode, model: model)
    }

    @inline(__always)
    func with(_ mode: Mode) -> Node {
        Node(scope: scope, index: index, mode: mode, model: model)
    }

    /// This value as the whole of a model.
    @inline(__always)
    func asModel(_ plan: AnyPlan) -> Node {
        Node(scope: scope, index: index, mode: mode.subtracting(.ofOneModel), model: TypeCache.Reference(plan))
    }

    /// `null`, `{}` or `[]` in place of a value that is missing at `location`.
    func blank(_ kind: Event.Kind, at location: Location) -> Node {
        let blank = Scope(blank: kind, at: location, session: session)
        blank.origin = origin
        return moved(to: blank)
    }

    /// The indices of the values in this array or object, which must fit the window.
    var children: EventView.Siblings {
        @inline(__always) get { scope.events.children(ofValueAt: index) }
    }

    /// The text of this member's key.
    var keyToken: StringToken { scope.events.stringToken(of: scope.events.key(ofValueAt: index)) }

    /// The key of this member, as the file has it.
    func writtenKey() throws -> String {
        try keyToken.string ?? replacingInvalidUnicode(in: scope.events.key(ofValueAt: index))
    }
}
