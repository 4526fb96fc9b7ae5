#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension Node {
    func errorContext(_ message: String, cause: (any Error)? = nil) -> DecodingError.Context {
        DecodingError.Context(codingPath: codingPath, debugDescription: message, underlyingError: cause)
    }

    /// The error for a value of another JSON type than `type` is read from.
    func mismatch(_ type: Any.Type, wanted: String) -> DecodingError {
        mismatch(type, message: kind.mismatchMessage(wanted: wanted))
    }

    func mismatch(_ type: Any.Type, message: String) -> DecodingError {
        if let standIn { return standIn.error(at: location) }
        let context = errorContext(message, cause: Cause.boxedOtherType)
        // Foundation calls a null in place of a Bool a mismatch.
        return kind == .null && type != Bool.self ? .valueNotFound(type, context) : .typeMismatch(type, context)
    }

    func corrupted(_ message: String) -> DecodingError {
        standIn?.error(at: location) ?? .dataCorrupted(errorContext(message))
    }

    @inline(__always)
    func expect(_ container: Event.Kind) throws {
        if kind != container { throw mismatch(container) }
    }

    @inline(never)
    func mismatch(_ container: Event.Kind) -> DecodingError {
        mismatch(container.swiftType, wanted: container.phrase)
    }

    /// The error for a limit that this value passes. It is thrown in the end even if a model catches it.
    ///
    /// It is a call of its own so that the error takes no stack at each level of a recursive model.
    @inline(never)
    func passedLimit(_ fault: Fault) -> any Error {
        session.noteFinal(
            origin.window.syntaxError(fault, at: origin.offset, path: location.path).asDecodingError)
    }

    /// Call it before going one level further in.
    func checkStack() throws {
        if Stack.isNearlyFull { throw outOfStack() }
    }

    /// Call it before making a collection whose size the input decides.
    func checkMemory(count: Int, stride: Int) throws {
        do { try OutOfMemory.check(count: count, stride: stride) } catch { throw outOfMemory() }
    }

    // The caller would need stack for the fault, at each level of a recursive model.
    @inline(never) private func outOfStack() -> any Error { passedLimit(.outOfStack) }
    @inline(never) private func outOfMemory() -> any Error { passedLimit(.outOfMemory) }

    /// Why a broken line is not JSON.
    var lineError: any Error {
        let index = if case .index(let index) = location.components.first { index } else { 0 }
        return Parser.error(ofBrokenLine: event, withIndex: index, in: context.run.window, options: session.options)
    }

    /// The start of a scalar, as it is written.
    var excerpt: String? {
        if kind.isText { return standIn == nil ? token.text.excerpt : nil }
        return kind.isBare && kind != .null ? String(excerptOf: token.bytes) : nil
    }

    /// This value's string, or its key, with the invalid Unicode replaced; or the error if the rules do not allow that.
    func replacingInvalidUnicode(in text: Event) throws -> String {
        if text.kind == .string, let standIn { throw standIn.error(at: location) }
        guard leniency.contains(.replacesUnicode) else {
            throw context.run.window.invalidUnicodeError(for: text, path: location.path)
        }
        let token = context.events.stringToken(of: text)
        if session.hasListener {
            session.report(
                Repair(
                    replacingUnicodeIn: token, at: location.path, offset: context.origin?.offset ?? text.tokenStart,
                    model: modelDecoder?.name))
        }
        return token.repairedString
    }

    /// Reports a repair of this value. Nothing is evaluated unless someone listens.
    func report(
        _ repair: Repair.Kind, expected: @autoclosure () -> String, action: @autoclosure () -> String,
        after error: (any Error)? = nil
    ) {
        guard session.hasListener else { return }
        session.report(self.repair(repair, expected: expected(), action: action(), reason: error.map(Repair.reason)))
    }

    func repair(_ repair: Repair.Kind, expected: String, action: String, reason: String?) -> Repair {
        Repair(
            kind: repair, path: location.path, model: modelDecoder?.name, expected: expected, found: kind.typeName,
            excerpt: excerpt, action: action, reason: reason, byteOffset: byteOffset,
            dropped: repair == .skipped ? droppedText.map { Data($0) } : nil)
    }
}

extension Repair {
    static func reason(for error: any Error) -> String {
        if let syntaxError = JSONSyntaxError(behind: error) { return String(syntaxError.description.dropLast()) }
        guard let context = (error as? DecodingError)?.context else { return String(describing: error).printable }
        let (place, message) = (
            Location(codingPath: context.codingPath).path.abbreviated, context.debugDescription.printable
        )
        return place.components.isEmpty ? message : "\(place): \(message)"
    }
}

extension Repair {
    init(replacingUnicodeIn text: StringToken, at path: JSONPath, offset: Int, model: String?) {
        self.init(
            kind: .replacedUnicode, path: path, model: model, expected: "String", found: "string",
            excerpt: text.excerpt,
            action: "replaced invalid Unicode", reason: nil, byteOffset: offset)
    }
}
