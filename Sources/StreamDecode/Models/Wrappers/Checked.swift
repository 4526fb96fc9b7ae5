#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A value, or all that is wrong with it. Wrap a record in it to check an export or the body of a request.
///
///     try decoder.lines(Checked<Order>.self, from: export).forEach { row in
///         if let order = row.value { try good.append(order) } else { report(row.line, row.problems, row.text) }
///     }
///
/// The decoder's settings say what a problem is. A line of JSON Lines that is not JSON is a row with one problem. Anywhere
/// else broken syntax is still thrown, and so is every limit.
///
/// A bad record is read again for its other problems. A model without `@Mappable` is then run with a stand-in, such as
/// 0, for each property that has failed, and a very large one is run only ten times. If its initialiser chooses what to
/// read by such a value, the later problems are those of the stand-in's choice. A model with a stand-in is never handed
/// over. The good models inside a bad record are built more than once, and get `didFinishMapping` each time.
public struct Checked<Value: Decodable>: Decodable {
    /// The decoded value, or nil if there is any problem.
    public let value: Value?
    /// Up to 100 problems, in the order of the file.
    ///
    /// A `@Mappable` model has all of them. Any other is run again with an empty value, such as 0, for each
    /// property that has failed, and its problems end at a property that has no empty value.
    public let problems: [JSONDiagnostic]
    /// The line on which the value starts, from 1.
    public let line: Int
    private let bytes: OwnedBytes

    /// The value's text as the file has it, in UTF-8.
    public var text: Data { bytes.withBytes(Data.init(copying:)) }

    /// Reads the value. Only ``StreamDecoder`` knows lines and text, so under another decoder this throws.
    public init(from decoder: any Decoder) throws {
        self = try Node(of: decoder, for: "Checked").decode(Self.self, as: .bare)
    }

    @inline(__always)
    fileprivate init(_ value: consuming Value, line: Int, bytes: consuming OwnedBytes) {
        (self.problems, self.line, self.bytes) = ([], line, bytes)
        self.value = consume value
    }

    fileprivate init(problems: [JSONDiagnostic], at node: Node) throws {
        (self.value, self.problems, self.line, self.bytes) = (nil, problems, node.line, try node.ownedText())
    }
}

extension Checked: Sendable where Value: Sendable {}

extension Checked: HasTypeDecoder {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder { CheckedDecoder<Checked, Value>(decoders) }
}

/// Having the wrapper as a generic argument saves the runtime from looking up its metadata for each record.
private protocol CheckedValue<Value>: Decodable {
    associatedtype Value: Decodable

    init(_ value: consuming Value, line: Int, bytes: consuming OwnedBytes)
    init(problems: [JSONDiagnostic], at node: Node) throws
}

extension Checked: CheckedValue {}

extension Node {
    fileprivate var line: Int {
        @inline(__always) get {
            context.origin.map { $0.window.position(at: $0.offset).line }
                ?? context.run.window.position(at: event.tokenStart).line
        }
    }
}

private final class CheckedDecoder<Wrapper: CheckedValue<Value>, Value: Decodable>: WrapperDecoder<Wrapper, Value> {
    init(_ decoders: TypeDecoders) {
        super.init(decoders) { value, makeNode in
            let node = makeNode()
            return Wrapper(value, line: node.line, bytes: try node.ownedText())
        }
    }

    override var readsBrokenLines: Bool { true }

    override func read(_ node: Node) throws -> Wrapper {
        guard node.kind != .brokenLine else {
            return try Wrapper(problems: [JSONDiagnostic(node.lineError)], at: node)
        }
        guard !node.isOpen else { throw NotArrived() }
        let session = node.session
        guard !session.isChecking else { return try read(insideAnother: node) }
        session.isChecking = true
        defer {
            session.isChecking = false
            if !session.checkedValues.isEmpty { session.checkedValues = Dictionary() }
        }
        return try check(node)
    }

    override func findProblems(inside node: Node, by search: ProblemSearch) {}

    @inline(never)
    private func read(insideAnother node: Node) throws -> Wrapper {
        let (session, reading) = (node.session, ProblemSearch.Reading(node.removing(.isInspected), by: self))
        if let known = session.checkedValues[reading] { return known.value(as: Wrapper.self) }
        let outer = session.problemSearch.take()
        defer { session.problemSearch = outer }
        let checked = try check(node)
        if !session.isProvisional { session.checkedValues[reading] = .holding(checked) }
        return checked
    }

    @inline(__always)
    private func check(_ node: Node) throws -> Wrapper {
        let (start, line, bytes) = (node.audit?.now ?? KeyAudit.Start(), node.line, try node.ownedText())
        @inline(__always) func read() throws -> Wrapper { Wrapper(try readInner(node), line: line, bytes: bytes) }
        do {
            guard node.audit != nil || node.session.hasListener else { return try read() }
            let checked = try node.session.attempt(read)
            let problems = try keyProblems(at: node, since: start)
            guard problems.isEmpty else { return try Wrapper(problems: problems, at: node) }
            return checked
        } catch  where node.session.isRepairable(error) {
            return try Wrapper(problems: problems(at: node, after: error, since: start), at: node)
        }
    }

    /// It is recovered as an element is, but never dropped.
    @inline(__always)
    private func readInner(_ node: Node) throws -> Value {
        do { return try inner.read(node) } catch {
            let owner = node.without(.skipsElements).removing(.isMapped)
            return try inner.required(WantedValue(role: .element, owner: owner, value: node, failure: error))
        }
    }

    @inline(never)
    private func problems(at node: Node, after error: any Error, since start: KeyAudit.Start) throws -> [JSONDiagnostic]
    {
        let (session, search) = (node.session, ProblemSearch())
        session.problemSearch = search
        defer { session.problemSearch = nil }
        _ = try session.quietly {
            let isRead = try search.check(at: node) { _ = try readInner(node.adding(.isInspected)) }
            // A model need not fail twice.
            if isRead { try search.check(at: node) { throw error } }
        }
        try session.throwFinalError()
        if let failure = session.document?.failure { throw failure }
        let all = try search.problems + keyProblems(at: node, since: start)
        return Array(all.sorted { $0.byteOffset ?? 0 < $1.byteOffset ?? 0 }.prefix(ProblemSearch.maxProblems))
    }

    @inline(__always)
    private func keyProblems(at node: Node, since start: KeyAudit.Start) throws -> [JSONDiagnostic] {
        guard let audit = node.audit else { return [] }
        return try audit.errors(since: start, in: node.context, limit: ProblemSearch.maxProblems).map(
            JSONDiagnostic.init)
    }
}
