/// One value of the document: the `Decoder` that models get, and the handle that both fronts pass around.
///
/// It is three words, so that it fits an existential without an allocation.
struct Node {
    let scope: Scope
    private let shortIndex: Int32
    var mode: Mode
    /// The nearest model around the value. Plans are never freed.
    var model: Unmanaged<AnyPlan>?

    @inline(__always)
    init(scope: Scope, index: Int, mode: Mode, model: Unmanaged<AnyPlan>?) {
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
        guard type(of: decoder) == Node.self else { return nil }
        self = withUnsafePointer(to: decoder) { UnsafeRawPointer($0).assumingMemoryBound(to: Node.self).pointee }
    }

    var index: Int { Int(shortIndex) }
    var session: Session { scope.session }
    var event: Event { scope.events[index] }
    var kind: Event.Kind { event.kind }
    var token: ScalarToken { scope.text.token(event) }
    var location: Location { scope.location(of: index) }
    var byteOffset: Int { scope.substituteOffset ?? event.tokenStart }
    var large: LargeContainer? { event.isOpen ? scope.run.large : nil }
    var modelPlan: AnyPlan? { model?.takeUnretainedValue() }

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
        Node(scope: scope, index: index, mode: mode.subtracting(.hidesDeclaredDefaults), model: .passUnretained(plan))
    }

    /// `null`, `{}` or `[]` in place of a value that is missing at `location`.
    func blank(_ kind: Event.Kind, at location: Location) -> Node {
        let blank = Scope(blank: kind, at: location, session: session)
        blank.substituteOffset = byteOffset
        return moved(to: blank)
    }

    /// The array or object that this string holds, if the rules allow reading it.
    var embeddedJSON: Node? {
        guard mode.contains(.readsEmbeddedJSON), let text = String.exact(token),
            let first = text.utf8.first(where: { !$0.isJSONWhitespace }), "[{".utf8.contains(first),
            let embedded = Scope(json: text, at: location, session: session)
        else { return nil }
        embedded.substituteOffset = byteOffset
        return moved(to: embedded)
    }

    /// Calls `body` with the first value and the length of each run of this container's children.
    @inline(__always)
    func forEachRun(_ body: (_ first: Node, _ count: Int) throws -> Void) throws {
        guard let large else { return try body(at(index &+ (kind == .object ? 2 : 1)), Int(event.length)) }
        var walk = ChildWalk(large)
        let place = Scope.Place.inside(location)
        while let run = try walk.next() {
            try body(moved(to: Scope(run, place: place, session: session)), run.count)
        }
    }

    /// Calls `body` with each value of this array or object.
    @inline(__always)
    func forEachChild(_ body: (Node) throws -> Void) throws {
        let keyEvents = kind == .object ? 1 : 0
        try forEachRun { first, count in
            var index = first.index
            for _ in 0..<count {
                try body(first.at(index))
                index &+= Int(first.scope.events[index].span) &+ keyEvents
            }
        }
    }

    /// The key of this member, as the file has it.
    func writtenKey() throws -> String {
        let key = scope.events[index - 1]
        return try scope.text.token(key).text.string ?? replacingInvalidUnicode(in: key)
    }
}
