// A client whose default isolation is the main actor, as in a new Xcode project. `.ci/macro` builds and runs it.
import StreamDecode

@Mappable nonisolated struct Point: Equatable {
    @From let type = "point"
    let x: Int
}

@Mappable nonisolated enum Colour: Equatable { case red }
@Mappable nonisolated struct Code: RawRepresentable { let rawValue: Int }

@Mappable(tag: "type") nonisolated enum Shape: Equatable {
    case point(Point)
    case line(colour: Colour)
}

@Mappable nonisolated class Layer { var shapes: [Shape] = [] }
@Mappable nonisolated final class NamedLayer: Layer { var code: Code? }

nonisolated enum Wire {
    @Mappable struct Nested { let n: Int }
}

nonisolated protocol Message: Sendable {}

@Mappable struct Greeting: Message { let text: String }
@Mappable enum Failure: Error { case busy }

/// It belongs to the main actor, and is used there.
@Mappable struct Settings { var points: [Point] = [] }

@concurrent func rewrite<Model: Codable & SendableMetatype>(_ type: Model.Type, _ json: String) async throws -> String {
    String(decoding: try StreamEncoder().encode(StreamDecoder().decode(type, from: .string(json))), as: UTF8.self)
}

@concurrent func points(in json: String) async throws -> [Point] {
    try StreamDecoder().parallelElements(Point.self, from: .string(json)).collect()
}

let layer = #"{"shapes":[{"type":"point","x":1},{"type":"line","colour":"red"}],"code":7}"#
let results = [
    try await rewrite(NamedLayer.self, layer) == layer,
    try await rewrite(Wire.Nested.self, #"{"n":"1"}"#) == #"{"n":1}"#,
    try await points(in: #"[{"x":1}]"#) == [Point(x: 1)],
    try Settings(JSONString: #"{"points":[{"x":"2"}]}"#).toJSONString() == #"{"points":[{"type":"point","x":2}]}"#,
    try await rewrite(Failure.self, #""busy""#) == #""busy""#,
    try Greeting(JSONString: #"{"text":"a"}"#).toJSONString() == #"{"text":"a"}"#,
]
precondition(!results.contains(false), "\(results)")
print("A client on the main actor decodes its nonisolated models off it.")
