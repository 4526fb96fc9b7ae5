// Writing to a destination in flat memory.
extension EncodingSession {
    /// The end of the text stays in the buffer, so a model can go back within any value that is no longer than this.
    private static var keptBytes: Int { 256 << 10 }
    private static var sentBytes: Int { 768 << 10 }

    func write(root value: some Encodable, to output: any ByteOutput) throws {
        (self.output, sendAt) = (output, Self.keptBytes + Self.sentBytes)
        // A model may have kept its encoder, which must not keep the file.
        defer { self.output = nil }
        try write(root: value)
        try output.write(tokens.buffer.bytes)
    }

    @inline(__always)
    func sendIfFull() throws {
        if tokens.buffer.count >= sendAt { try send() }
    }

    /// Call it before a model writes to the last level.
    @inline(never)
    func hold(asNeededBy model: some ReversibleMappable) {
        let needs: TypeCache.Reference<SharedPaths> = SharedPaths.cache.entry(for: type(of: model)) {
            SharedPaths(of: model)
        }
        if levels.top.holding != .always, needs.with(\.holding) != .never { levels.top.holding = needs.with(\.holding) }
    }

    func noteOpeningPath() {
        if sendAt != .max, levels[lastModelIndex].holding == .afterFirstPath {
            levels[lastModelIndex].holding = .always
        }
    }

    @inline(never)
    private func send() throws {
        if let failure { throw failure }
        let held = levels.elements.first { $0.holding == .always || isRewritten($0) }
        let end = (held?.start ?? tokens.position) - Self.keptBytes
        if end > tokens.sentCount {
            for index in 0..<levels.count where levels[index].state == .object && levels[index].start < end {
                indexKeys(ofLevel: index)
            }
            do { try output?.write(tokens.text(tokens.sentCount..<end)) } catch {
                fail(with: error)
                throw error
            }
            tokens.markSent(upTo: end)
        }
        sendAt = tokens.buffer.count + Self.sentBytes
    }
}

/// One declaration can keep its paths together. A subclass or a flattened model cannot know those that came before it.
private final class SharedPaths: TypeCache.Entry {
    static let cache: TypeCache = TypeCache()

    let holding: Level.Holding

    init(of model: Any) {
        let outline = _Outline(of: type(of: model))
        let writers = Reflection.mirrors(of: model).count { $0.subjectType is any ReversibleMappable.Type }
        let hasUnknownKeys = !outline.flattened.isEmpty || writers > max(outline.types.count, 1)
        self.holding =
            Set(outline.keys).count < outline.keys.count ? .always : hasUnknownKeys ? .afterFirstPath : .never
    }
}
