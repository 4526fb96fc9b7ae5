/// One event of a `text/event-stream`.
public struct ServerSentEvent: Sendable {
    /// Its `event:` field, or `"message"` if it has none.
    public let name: String
    /// The last `id:` of the stream so far, unless that was empty.
    public let id: String?
    /// Its `data:` lines, with line feeds between them.
    public let data: String
    private let settings: Settings

    /// A decoder is large, so the events of a stream share one.
    fileprivate final class Settings: Sendable {
        let decoder: StreamDecoder

        init(_ decoder: StreamDecoder) {
            var decoder = decoder
            decoder.onProgress = nil
            self.decoder = decoder
        }
    }

    /// Decodes its data, under the settings of the decoder that read the stream.
    public func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
        try settings.decoder.decode(type, from: data.utf8)
    }

    /// - Parameter node: What `EventFraming` has written.
    fileprivate init(_ node: Node, settings: Settings) {
        let tokens = node.children.map { node.at($0).token.text.repairedString }
        (name, data) = (tokens[0].isEmpty ? "message" : tokens[0], tokens[2])
        self.id = Int(tokens[1]).flatMap { node.session.options.eventIDs?.take($0) }
        self.settings = settings
    }
}

extension Records {
    /// The events of a `text/event-stream`, framed as the HTML standard says.
    ///
    /// Input that is no such stream, or that ends inside an event, is an error.
    ///
    /// An event without a `data` line is none, and invalid UTF-8 becomes U+FFFD. Such a stream has no `remainder`, and
    /// takes neither a part nor `keeping:`.
    ///
    /// - Parameter lastData: The data of an event that ends the stream and is not handed over, such as `"[DONE]"`. Input
    ///   that ends without it is an error.
    public static func serverSentEvents(until lastData: String? = nil) -> Records where Element == ServerSentEvent {
        let selection = Selection(
            framing: .values(isIndexed: true), target: .topLevel, path: .root,
            events: Selection.Events(lastData: lastData))
        return Records(selection: selection, mayLeaveThread: true) { decoder in
            let settings = ServerSentEvent.Settings(decoder)
            return [{ ServerSentEvent($0, settings: settings) }]
        }
    }

    /// The same as the other `serverSentEvents(until:)`, for the start of a chain with a leading dot.
    @_disfavoredOverload
    public static func serverSentEvents(until lastData: String? = nil) -> Records<ServerSentEvent> {
        Records<ServerSentEvent>.serverSentEvents(until: lastData)
    }
}
