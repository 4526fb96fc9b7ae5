#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension StreamDecoder {
    /// Cuts the array or object at `path` into `count` parts of about equal size, for `elements` or `entries`.
    ///
    /// It reads the file once and builds no models. Each record is in exactly one part, and a part may be empty.
    /// With a wildcard, the first match decides between the two calls.
    public func parts(of url: URL, count: Int, at path: JSONPath = .root) throws -> [FilePart] {
        try path.validate()
        guard !assumesTopLevelDictionary else {
            throw JSONIOError(.badPart, "Cannot cut \(url.path) into parts with assumesTopLevelDictionary.")
        }
        do {
            return try parts(of: url, count: count, at: path, target: .container)
        } catch DecodingError.typeMismatch
            where leniency.contains(.coerceTypes) && path.components.contains(where: \.isWildcard)
        {
            // The first match may have been a lone record.
            return try parts(of: url, count: count, at: path, target: .array)
        }
    }

    /// Cuts the values that `path` matches into `count` parts, for `matches`.
    ///
    /// The cuts lie between the children of the container at the path's first wildcard, so the path must have one.
    public func parts(of url: URL, count: Int, matching path: JSONPath) throws -> [FilePart] {
        try path.validate()
        guard let wildcard = path.components.firstIndex(where: \.isWildcard) else {
            throw JSONPathError(path: path.description, reason: "it has no wildcard, and one record cannot be cut.")
        }
        return try parts(of: url, count: count, at: JSONPath(Array(path.components[..<wildcard]))).map {
            FilePart(
                call: .matches, path: path.description, fileSize: $0.fileSize, fileDigest: $0.fileDigest,
                start: $0.start,
                end: $0.end)
        }
    }

    private func parts(of url: URL, count: Int, at path: JSONPath, target: RecordPath.Target) throws -> [FilePart] {
        let file = try FileInput(splitting: url, into: count)
        let (options, whole) = (readingOptions, try file.wholePart(for: .elements, path: path.description))
        let source = try RunSource(
            Selection(target: target, path: path), source: OpenedSource(input: TextInput(file, options: options)),
            session: makeSession(options: options))
        var cuts = Cuts(partCount: count)
        while let records = try source.next() { cuts.add(records) }
        guard var whole else { throw Document.changedError }
        if source.selector.followed[0].target == .object { whole.call = .entries }
        let start = source.selector.firstOpening.flatMap { $0.offset < cuts.firstOffset ? $0 : nil }
        // Without a record, the parts are empty ones after the document.
        let after = Bookmark(
            at: source.reader.window.position(at: source.reader.window.endOffset), after: Bytes(""), inside: [])
        let ends = cuts.ends(from: start?.offset ?? 0)
        return whole.cut(
            from: ends.isEmpty ? after : start, at: ends.isEmpty ? Array(repeating: after, count: count) : ends)
    }

    /// Cuts JSON Lines at line feeds into `count` parts of about equal size, for `lines`. It reads only around the cuts.
    ///
    /// Each line is in exactly one part, and a part may be empty. Indices and line numbers count from the part's start.
    public func lineParts(of url: URL, count: Int) throws -> [FilePart] {
        let file = try FileInput(splitting: url, into: count)
        guard let whole = try file.wholePart(for: .lines, path: nil) else { throw Document.changedError }
        var offset = 0
        let ends = try (1...count).map { number in
            let wanted = Int(Double(whole.fileSize) * Double(number) / Double(count))
            if wanted > offset { offset = try file.endOfLine(at: wanted - 1, before: whole.fileSize) }
            return try file.bytes(in: max(offset - Bookmark.maxCheckedBytes, 0)..<offset).withBytes {
                Bookmark(at: TextPosition(offset: offset, lineStart: offset), after: $0, inside: [.init(count: 0)])
            }
        }
        return whole.cut(from: nil, at: ends)
    }
}

extension FilePart {
    fileprivate func cut(from first: Bookmark?, at ends: [Bookmark]) -> [FilePart] {
        zip([first] + ends, ends).map { start, end in
            var part = self
            (part.start, part.end) = (start?.offset == 0 ? nil : start, end)
            return part
        }
    }
}

extension FileInput {
    fileprivate convenience init(splitting url: URL, into count: Int) throws {
        func refusal(_ reason: String) -> JSONIOError {
            JSONIOError(.badPart, "Cannot cut \(url.path) into parts: \(reason)")
        }
        guard 1...1_000_000 ~= count else { throw refusal("their number must be from 1 to 1,000,000, not \(count).") }
        try self.init(url: url)
        guard wholeSize != nil else { throw refusal("it is not a regular file.") }
        guard try holdsTextAsItIs() else {
            throw refusal(
                "gzip and other compressed data, UTF-16 and UTF-32 can be read only from the start. Convert it first.")
        }
    }

    /// The offset after the first line feed from `offset` on, or `size`.
    fileprivate func endOfLine(at offset: Int, before size: Int) throws -> Int {
        for start in stride(from: offset, to: size, by: 4096) {
            if let index = try bytes(in: start..<min(start + 4096, size)).firstIndex(of: 0x0A) {
                return start + index + 1
            }
        }
        return size
    }
}
