/// A string that holds JSON, with what has been learned about it.
///
/// The rules try a string in up to three ways, and each may try the strings inside it again. Remembering the text and
/// the attempts that failed keeps that from multiplying at each level.
final class EmbeddedJSON {
    struct Attempt: Hashable {
        enum Step {
            case strict, embedded, converted
        }

        let step: Step
        let decoder: ObjectIdentifier
        let leniency: [LenientRules]
        let facts: PlaceFacts
        /// These two tell one `Mapper`'s date strategy from another.
        let model: ObjectIdentifier?
        let dateStrategyNumber: Int?
    }

    /// A shorter string of the document itself is cheaper to parse again than to keep.
    static var minKeptBytes: UInt32 { 1024 }

    /// Nil if the text only starts like JSON.
    fileprivate let context: RunContext?
    fileprivate var failures: [Attempt: any Error] = [:]

    fileprivate init(_ context: RunContext?) {
        self.context = context
    }
}

extension Node {
    /// The array or object that this string holds, if the rules allow reading it and it is of the `wanted` kind.
    /// Getting it is a repair, which names the `expected` type or else the kind.
    func embeddedJSON(wanted: Event.Kind? = nil, expected: String? = nil) throws -> Node? {
        guard let embedded = try unreportedEmbeddedJSON(), embedded.kind == wanted ?? embedded.kind else { return nil }
        reportEmbeddedJSON(expected: expected ?? embedded.kind.typeName)
        return embedded
    }

    /// The same of either kind, for a caller that reports the repair if it uses the value.
    func unreportedEmbeddedJSON() throws -> Node? {
        guard leniency.contains(.readsEmbeddedJSON), kind == .string else { return nil }
        try checkStack()
        return try (context.keptEmbedded[index].map(\.context) ?? parseEmbedded()).map(moved)
    }

    func reportEmbeddedJSON(expected: String) {
        report(.embeddedJSON, expected: expected, action: "read the JSON in the string")
    }

    /// As `Session.attempt`, but an attempt on nested embedded JSON that has failed before is not made again.
    @inline(__always)
    func attempt<Value>(_ step: EmbeddedJSON.Attempt.Step, by decoder: AnyTypeDecoder, _ body: () throws -> Value)
        throws -> Value
    {
        try context.origin == nil && !session.hasListener ? body() : rememberedAttempt(step, by: decoder, body)
    }

    @inline(never)
    private func rememberedAttempt<Value>(
        _ step: EmbeddedJSON.Attempt.Step, by decoder: AnyTypeDecoder, _ body: () throws -> Value
    ) throws -> Value {
        let attempt = kind == .string && context.origin != nil ? identity(of: step, by: decoder) : nil
        if let attempt, let failure = context.keptEmbedded[index]?.failures[attempt] { throw failure }
        do {
            return try session.attempt(body)
        } catch {
            if let attempt { context.keptEmbedded[index]?.failures[attempt] = error }
            throw error
        }
    }

    private func identity(of step: EmbeddedJSON.Attempt.Step, by decoder: AnyTypeDecoder) -> EmbeddedJSON.Attempt {
        EmbeddedJSON.Attempt(
            step: step, decoder: ObjectIdentifier(decoder), leniency: [leniency, innerLeniency], facts: facts,
            model: modelDecoder.map(ObjectIdentifier.init),
            dateStrategyNumber: facts.contains(.usesMapperDates) ? session.mapperDateStrategy?.number : nil)
    }

    private func parseEmbedded() throws -> RunContext? {
        guard let text = String.exact(token), let first = text.utf8.first(where: { !$0.isJSONWhitespace }),
            "[{".utf8.contains(first)
        else { return nil }
        let (location, maxDepth) = (location, session.options.limits.maxDepth)
        let depth = location.components.count - (session.pathsStartWithRecord ? 1 : 0)
        var parsed: RunContext?
        do {
            parsed = try RunContext(json: text, at: location, maxDepth: max(maxDepth - depth, 0), session: session)
            parsed?.origin = origin
        } catch {
            let kind = JSONSyntaxError(behind: error)?.kind
            if kind == .tooDeep { throw passedLimit(.tooDeep(limit: maxDepth)) }
            if kind == .recordTooLarge { throw passedLimit(.outOfMemory) }
        }
        if context.origin != nil || event.length >= EmbeddedJSON.minKeptBytes {
            context.keptEmbedded[index] = EmbeddedJSON(parsed)
        }
        return parsed
    }
}
