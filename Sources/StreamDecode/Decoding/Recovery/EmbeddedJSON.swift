/// A string that holds JSON, with what has been learned about it.
///
/// The rules try a string in up to three ways, and each may try the strings inside it again. Remembering the text and
/// the attempts that failed keeps that from multiplying at each level.
final class EmbeddedJSON {
    struct Attempt: Hashable {
        enum Step {
            case strict, embedded, converted
        }

        private let step: Step
        /// The type's, and that of the model around it.
        private let decoders: [ObjectIdentifier?]
        private let leniency: [LenientRules]
        private let facts: PlaceFacts
        /// With the model, it tells one `Mapper`'s date strategy from another.
        private let dateStrategyNumber: Int?

        init(_ step: Step, at node: Node, by decoder: AnyTypeDecoder) {
            self.step = step
            self.decoders = [ObjectIdentifier(decoder), node.modelDecoder.map(ObjectIdentifier.init)]
            (self.leniency, self.facts) = ([node.leniency, node.innerLeniency], node.facts)
            self.dateStrategyNumber = facts.contains(.usesMapperDates) ? node.session.mapperDateStrategy?.number : nil
        }
    }

    /// A shorter string of the document itself is cheaper to parse again than to keep.
    private static var minKeptBytes: UInt32 { 1024 }

    /// Nil if the text only starts like JSON.
    private let context: RunContext?
    private var failures: [Attempt: any Error] = [:]

    private init(_ context: RunContext?) {
        self.context = context
    }
}

extension EmbeddedJSON {
    /// As a repair puts it.
    static var action: String { "read the JSON in the string" }

    /// The array or object that a string holds, if the rules allow reading it. Using it is a repair.
    static func value(in node: Node) throws -> Node? {
        guard node.leniency.contains(.readsEmbeddedJSON), node.kind == .string else { return nil }
        try node.checkStack()
        return try (node.context.kept.embedded[node.index].map(\.context) ?? parse(node)).map(node.moved)
    }

    /// That container, with its repair, if it is of the `wanted` kind. Otherwise the node itself.
    static func entering(_ node: Node, wanted: Event.Kind? = nil) throws -> Node {
        guard let embedded = try value(in: node), embedded.kind == wanted ?? embedded.kind else { return node }
        node.report(.embeddedJSON, expected: embedded.kind.typeName, action: action)
        return embedded
    }

    /// Reads a value out of a string that holds its JSON. Returns nil if the node is no such string.
    static func read<Value>(_ node: Node, by decoder: AnyTypeDecoder, with read: (Node) throws -> Value) throws
        -> Value?
    {
        try node.session.tolerating {
            try attempt(.embedded, at: node, by: decoder) {
                guard let embedded = try value(in: node) else { return nil }
                node.report(.embeddedJSON, expected: decoder.name, action: action)
                OptionalObject.pass(from: node, to: embedded)
                return try read(embedded)
            }
        }
    }

    /// Like `Session.attempt`, but an attempt on nested embedded JSON that has failed before is not made again.
    @inline(__always)
    static func attempt<Value>(
        _ step: Attempt.Step, at node: Node, by decoder: AnyTypeDecoder, _ body: () throws -> Value
    )
        throws -> Value
    {
        guard node.context.origin != nil || node.session.hasListener else { return try body() }
        return try rememberedAttempt(step, at: node, by: decoder, body)
    }

    @inline(never)
    private static func rememberedAttempt<Value>(
        _ step: Attempt.Step, at node: Node, by decoder: AnyTypeDecoder, _ body: () throws -> Value
    ) throws -> Value {
        let attempt = node.kind == .string && node.context.origin != nil ? Attempt(step, at: node, by: decoder) : nil
        if let attempt, let failure = node.context.kept.embedded[node.index]?.failures[attempt] { throw failure }
        do {
            return try node.session.attempt(body)
        } catch {
            if let attempt { node.context.kept.embedded[node.index]?.failures[attempt] = error }
            throw error
        }
    }

    private static func parse(_ node: Node) throws -> RunContext? {
        guard let text = String.exact(node.token), let first = text.utf8.first(where: { !$0.isJSONWhitespace }),
            "[{".utf8.contains(first)
        else { return nil }
        let (session, location) = (node.session, node.location)
        let maxDepth = session.options.limits.maxDepth
        let depth = location.components.count - (session.pathsStartWithRecord ? 1 : 0)
        var parsed: RunContext?
        do {
            parsed = try RunContext(json: text, at: location, maxDepth: max(maxDepth - depth, 0), session: session)
            parsed?.origin = node.origin
        } catch {
            let kind = JSONSyntaxError(behind: error)?.kind
            if kind == .tooDeep { throw node.passedLimit(.tooDeep(limit: maxDepth)) }
            if kind == .outOfMemory { throw node.passedLimit(.outOfMemory) }
        }
        if node.context.origin != nil || node.event.length >= minKeptBytes {
            node.context.kept.embedded[node.index] = EmbeddedJSON(parsed)
        }
        return parsed
    }
}
