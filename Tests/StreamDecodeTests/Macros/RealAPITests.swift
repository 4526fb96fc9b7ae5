#if MACROS
import Foundation
import StreamDecode
import Testing

// GeoJSON, as in RFC 7946.

@Mappable(untagged: true) private enum ID: Equatable {
    case number(Int)
    case text(String)
}

@Mappable(tag: "type") private indirect enum Geometry: Equatable {
    @From("Point") case point(coordinates: [Double])
    @From("LineString") case line(coordinates: [[Double]])
    @From("Polygon") case polygon(coordinates: [[[Double]]])
    @From("GeometryCollection") case collection(geometries: [Geometry])
}

@Mappable(nulls: .written) private struct Feature: Equatable {
    @From let type = "Feature"
    var id: ID??
    let geometry: Geometry?
    let properties: [String: JSONValue]?
    @From("") var foreignMembers: [String: JSONValue]
}

@Mappable(tag: "type") private enum GeoJSON: Equatable {
    @From("Feature") case feature(Feature)
    @From("FeatureCollection") case collection(features: [Feature], bbox: [Double]?)
}

// JSON-RPC 2.0, with methods of the Language Server Protocol.

@Mappable private struct Position: Equatable { let line: Int, character: Int }

@Mappable(tag: "method", content: "params") private enum Call: Equatable {
    @From("textDocument/hover") case hover(position: Position)
    case subtract([Int])
    case shutdown
    @Otherwise case other([String: JSONValue])
}

@Mappable private struct Request: Equatable {
    @From("jsonrpc") let version = "2.0"
    let id: ID?
    @From("") let call: Call
    @From("") var rest: [String: JSONValue]
}

@Mappable private enum Code: Equatable {
    @From(-32700) case parseError
    @From(-32601) case methodNotFound
    @Otherwise case other(Int)
}

@Mappable private enum Reply: Equatable {
    case result(JSONValue)
    case error(code: Code, message: String)
}

@Mappable(nulls: .written) private struct Response: Equatable {
    @From("jsonrpc") let version = "2.0"
    let id: ID?
    @From("") let reply: Reply
}

@Mappable(untagged: true) private enum Message: Equatable {
    case request(Request)
    case response(Response)
    case batch([Message])
}

// Kubernetes.

@Mappable private struct Labels: Equatable {
    @From(key: "app.kubernetes.io/name") let name: String?
    @From("") let others: [String: String]
}

@Mappable private struct Metadata: Equatable {
    let name: String
    let labels: Labels?
    @From(date: .iso8601) let creationTimestamp: Date??
    @From("") let rest: OrderedEntries<JSONValue>
}

@Mappable private enum VolumeSource: Equatable {
    case configMap(name: String)
    case emptyDir
    @Otherwise case other(JSONValue)
}

@Mappable private struct Volume: Equatable {
    let name: String
    @From("") let source: VolumeSource
}

@Mappable private struct Pod: Equatable {
    let metadata: Metadata
    @From("spec.volumes") let volumes: [Volume]
    @From("") let rest: [String: JSONValue]
}

@Mappable private struct Port: Equatable { let port: Int, targetPort: ID }

@Mappable private struct Service: Equatable {
    let metadata: Metadata
    @From("spec.ports") let ports: [Port]
}

@Mappable(tag: "kind") private enum Resource: Equatable {
    @From("Pod") case pod(Pod)
    @From("Service") case service(Service)
    @Otherwise case other(JSONValue)
}

@Mappable private struct Object: Equatable {
    let apiVersion: String
    let kind: String
    @From("") let resource: Resource
}

/// Reads a sample in every way and strictly, and expects every writer to give the same JSON back.
@discardableResult
func keeps<Model: Codable & Equatable>(
    _ type: Model.Type, _ json: String, sourceLocation: SourceLocation = #_sourceLocation
)
    async throws -> Model
{
    func value(_ data: Data) throws -> JSONValue { try StreamDecoder.strict.decode(JSONValue.self, from: data) }
    let (data, model) = (Data(json.utf8), try StreamDecoder().decode(type, from: .string(json)))
    #expect(await everyWay(type, json).value == model, sourceLocation: sourceLocation)
    #expect(try StreamDecoder.strict.decode(type, from: data) == model, sourceLocation: sourceLocation)
    #expect(try StreamDecoder.lenient.decode(type, from: data) == model, sourceLocation: sourceLocation)
    #expect(try JSONDecoder().decode(type, from: data) == model, sourceLocation: sourceLocation)
    let partial = StreamDecoder().partial(type)
    for byte in data {
        try partial.feed([byte])
        _ = try partial.snapshot()
    }
    #expect(try partial.finish() == model, sourceLocation: sourceLocation)
    for written in try [
        StreamEncoder().encode(model), StreamEncoder(.sortedKeys).encode(model),
        StreamEncoder(.prettyPrinted).encode(model), JSONEncoder().encode(model),
    ] {
        #expect(try value(written) == value(data), sourceLocation: sourceLocation)
    }
    return model
}

/// Models as a user would write them, with no coding by hand.
struct RealAPITests {
    @Test func geoJSON() async throws {
        let json = """
            {"type": "FeatureCollection", "bbox": [100.0, 0.0, 105.0, 1.0], "features": [
              {"type": "Feature", "id": 7, "geometry": {"type": "Point", "coordinates": [102.0, 0.5]}, "properties": {"a": null}},
              {"id": "b", "title": "A foreign member", "properties": null, "geometry": null, "type": "Feature"},
              {"type": "Feature", "properties": {}, "geometry": {"type": "GeometryCollection", "geometries": [
                {"coordinates": [[1, 2], [3, 4.5]], "type": "LineString"}, {"type": "Polygon", "coordinates": []}]}}]}
            """
        guard case .collection(let features, _) = try await keeps(GeoJSON.self, json) else { throw CancellationError() }
        #expect(features.map(\.id) == [.number(7), .text("b"), nil])
        #expect(features.map(\.foreignMembers) == [[:], ["title": "A foreign member"], [:]])
        try await keeps(GeoJSON.self, #"{"type":"Feature","geometry":null,"properties":null,"crs":"x"}"#)
    }

    @Test func jsonRPC() async throws {
        let json = """
            [{"jsonrpc": "2.0", "id": 1, "method": "textDocument/hover", "params": {"position": {"line": 3, "character": 9}}},
             {"jsonrpc": "2.0", "method": "subtract", "params": [42, 23], "id": "two", "trace": "on"},
             {"jsonrpc": "2.0", "method": "shutdown"},
             {"jsonrpc": "2.0", "method": "$/cancel", "params": {"id": 1}, "id": 3},
             {"jsonrpc": "2.0", "result": 19, "id": "two"},
             {"jsonrpc": "2.0", "result": null, "id": 4},
             {"jsonrpc": "2.0", "error": {"code": -32700, "message": "Parse error"}, "id": null},
             {"jsonrpc": "2.0", "error": {"code": 5, "message": "Busy"}, "id": 5}]
            """
        let expected: [Message] = [
            .request(Request(id: .number(1), call: .hover(position: Position(line: 3, character: 9)), rest: [:])),
            .request(Request(id: .text("two"), call: .subtract([42, 23]), rest: ["trace": "on"])),
            .request(Request(id: nil, call: .shutdown, rest: [:])),
            .request(Request(id: .number(3), call: .other(["method": "$/cancel", "params": ["id": 1]]), rest: [:])),
            .response(Response(id: .text("two"), reply: .result(19))),
            .response(Response(id: .number(4), reply: .result(.null))),
            .response(Response(id: nil, reply: .error(code: .parseError, message: "Parse error"))),
            .response(Response(id: .number(5), reply: .error(code: .other(5), message: "Busy"))),
        ]
        #expect(try await keeps(Message.self, json) == .batch(expected))
    }

    @Test func kubernetes() async throws {
        let json = """
            [{"apiVersion": "v1", "kind": "Pod", "status": {"phase": "Running"},
              "metadata": {"name": "web", "creationTimestamp": "2024-05-06T07:08:09Z", "uid": "1f",
                           "labels": {"app.kubernetes.io/name": "shop", "tier": "front"}},
              "spec": {"volumes": [{"name": "a", "configMap": {"name": "c"}}, {"name": "b", "emptyDir": {}},
                                   {"name": "c", "nfs": {"path": "/"}}]}},
             {"kind": "Service", "apiVersion": "v1", "metadata": {"name": "web", "creationTimestamp": null},
              "spec": {"ports": [{"port": 80, "targetPort": 8080}, {"port": 443, "targetPort": "https"}]}},
             {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "once"}}]
            """
        let objects = try await keeps([Object].self, json)
        guard case .pod(let pod) = objects[0].resource else { throw CancellationError() }
        #expect(pod.metadata.labels == Labels(name: "shop", others: ["tier": "front"]))
        #expect(pod.rest == ["status": ["phase": "Running"]] && pod.metadata.rest.map(\.key) == ["uid"])
        #expect(pod.volumes.map(\.source) == [.configMap(name: "c"), .emptyDir, .other(["nfs": ["path": "/"]])])
        #expect(objects[2].resource == .other(["kind": "Job", "metadata": ["name": "once"]]))
    }
}
#endif
