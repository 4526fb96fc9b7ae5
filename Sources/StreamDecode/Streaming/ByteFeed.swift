/// Gathers single bytes up to one that may complete a record, so that no record waits for a buffer to fill.
final class ByteFeed<Source: AsyncSequence>: AsyncFeed where Source.Element == UInt8 {
    private var iterator: Source.AsyncIterator
    private var bytes: [UInt8] = []
    /// How the source ended, to be passed on after the bytes before it.
    private var end: Result<Void, any Error>?

    init(_ source: Source) {
        self.iterator = source.makeAsyncIterator()
    }

    override func advance(isolation: isolated (any Actor)?) async throws {
        if try end?.get() != nil { return input.finish() }
        bytes.removeAll(keepingCapacity: true)
        do {
            repeat {
                guard let byte = try await iterator.next(on: isolation) else {
                    end = .success(())
                    break
                }
                bytes.append(byte)
            } while bytes.count < 4096 && !mayEndRecord
        } catch {
            end = .failure(error)
        }
        input.push(bytes)
    }

    private var mayEndRecord: Bool {
        switch Unicode.Scalar(bytes[bytes.count - 1]) {
        // A zero ends those characters in little-endian UTF-16 and UTF-32.
        case "}", "]", "\"", ",", "\n", "\r", "\u{1E}", "\0": true
        case " ", "\t": bytes.count > 1 && !bytes[bytes.count - 2].isJSONWhitespace
        default: false
        }
    }
}
