// What a `FilePart` needs of a file. None of it may be called once the file has been narrowed.
extension FileInput {
    /// Whether offsets in the text are those of the file, as they are unless it is compressed, UTF-16 or UTF-32.
    func holdsTextAsItIs() throws -> Bool {
        try bytes(in: 0..<ArchiveFormat.signatureBytes).withBytes {
            try ArchiveFormat($0) == nil
                && TextEncoding.detect($0, isComplete: true)?.unitBytes == 1
        }
    }

    /// All of the file, or nil if it is not a regular one that is read from its start.
    func wholePart(for call: FilePart.Call, path: String?) throws -> FilePart? {
        try wholeSize.map { FilePart(call: call, path: path, fileSize: $0, fileDigest: try digest(ofFirst: $0)) }
    }

    /// The text of the part, with the brackets that close what is open at its end.
    func text(of part: FilePart, options: ReadingOptions) throws -> TextInput {
        guard let size = wholeSize else { throw misfit("it is not a regular file") }
        // What remains of a file takes in what has been added. Parts that were cut for the old size would miss that.
        guard part.end == nil ? size >= part.fileSize : size == part.fileSize else {
            throw misfit("it has \(size) bytes, and the part is of a file of \(part.fileSize)")
        }
        let differs = misfit("its contents are not those of the file that the part was made from")
        guard try digest(ofFirst: part.fileSize) == part.fileDigest else { throw differs }
        guard try holdsTextAsItIs() else {
            let text = TextInput(self, options: options)
            guard part.end == nil else { throw differs }
            if let start = part.start {
                guard let around = try text.skip(to: start) else { throw differs }
                try checkNotGrown(around)
            }
            return text
        }
        for case let place? in [part.start, part.end] {
            let before = try bytes(in: place.offset - place.digestBytes..<place.offset)
            guard place.offset <= size, before.withBytes(Fingerprint.init) == place.digest else { throw differs }
        }
        let start = part.start?.offset ?? 0
        if start > 0 { try checkNotGrown(bytes(in: start - 1..<start + 1)) }
        try narrow(from: start, to: part.end?.offset)
        let text = TextInput(self, resumingAt: start > 0 ? part.start?.position : nil, options: options)
        let containers = part.end?.open.dropFirst(part.call.isIndexed ? 1 : 0) ?? []
        text.trailer = containers.reversed().map { UInt8(ascii: $0.isObject ? "}" : "]") }
        return text
    }

    /// Throws if the two bytes around the start of a part are of one number.
    private func checkNotGrown(_ around: [UInt8]) throws {
        guard around.count == 2, around.allSatisfy(\.continuesJSON5Number) else { return }
        throw misfit("the number that was read last has grown since")
    }

    /// Of 16 blocks of 4 KB, the first and the last among them, or of all if that is less.
    private func digest(ofFirst size: Int) throws -> Fingerprint {
        let (blocks, blockBytes) = (16, 4096)
        var digest = Fingerprint()
        guard size > blocks * blockBytes else { return try bytes(in: 0..<size).withBytes(Fingerprint.init) }
        for block in 0..<blocks {
            let start =
                (size - blockBytes) / (blocks - 1) * block + (block == blocks - 1 ? (size - blockBytes) % block : 0)
            try bytes(in: start..<start + blockBytes).withBytes { digest.add($0) }
        }
        return digest
    }

    private func misfit(_ reason: String) -> JSONIOError {
        JSONIOError(.badPart, "The part does not fit \(name): \(reason).")
    }
}

extension TextInput {
    /// Reads up to a place, and returns the byte before it and any after it. Nil if the text before it is not as it was.
    fileprivate func skip(to place: Bookmark) throws -> [UInt8]? {
        guard try skip(place.offset - place.digestBytes) == place.offset - place.digestBytes else { return nil }
        var before = PaddedText(capacity: 0)
        while before.count < place.digestBytes,
            try read(upTo: place.digestBytes - before.count, into: &before, waiting: true) ?? 0 > 0
        {}
        guard before.count == place.digestBytes, Fingerprint(of: before.bytes) == place.digest else { return nil }
        // An error here belongs to the stream, which has no record left to lose.
        let next = Result { try read(upTo: 1, into: &before, waiting: true) }
        if case .failure(let error) = next {
            unread(Bytes(""), then: error)
        } else {
            unread(before.bytes.slice(place.digestBytes..<before.count))
        }
        return Array(before.bytes.dropFirst(max(place.digestBytes - 1, 0)))
    }
}
