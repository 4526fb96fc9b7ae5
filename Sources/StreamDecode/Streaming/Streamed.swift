/// An array whose elements are pulled one at a time as they are written, so that it takes no memory.
///
///     struct Graph: Encodable {
///         let nodes: Streamed<Node>
///         let edges: Streamed<Edge>
///     }
///
/// It can be encoded once. After that it, and any copy of it, throws an `EncodingError`.
public struct Streamed<Element: Encodable>: Encodable {
    private final class Source {
        var next: (() throws -> Element?)?
    }

    private let source: Source = Source()

    /// The elements that a closure gives, until it gives nil. What it throws ends the encoding.
    public init(_ next: @escaping () throws -> Element?) {
        source.next = next
    }

    /// The elements of a sequence.
    public init(_ elements: some Sequence<Element>) {
        var iterator = elements.makeIterator()
        self.init { iterator.next() }
    }

    /// The remaining records of a stream.
    public init(_ records: DecodedStream<Element>) {
        self.init(records.next)
    }

    /// Writes the elements as an array.
    public func encode(to encoder: any Encoder) throws {
        guard let next = source.next.take() else {
            let message = "The elements of this Streamed have been used up. It can be encoded only once."
            throw EncodingError.invalidValue(self, .init(codingPath: encoder.codingPath, debugDescription: message))
        }
        var container = encoder.unkeyedContainer()
        while try releasingTemporaries({ try next().map { try container.encode($0) } }) != nil {}
    }
}
