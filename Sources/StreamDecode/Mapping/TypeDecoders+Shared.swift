#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension TypeDecoders {
    /// The type decoders of `Decodable` and `Mappable` models, either of which can hold the other.
    static let shared: TypeDecoders = TypeDecoders(makeForModel: makeForModel)

    static func makeForModel(_ type: Any.Type) -> AnyTypeDecoder? {
        func mappable<Model: Mappable>(_ type: Model.Type) -> AnyTypeDecoder { MappableDecoder<Model>() }
        func generated<Model: _GeneratedModel>(_ type: Model.Type) -> AnyTypeDecoder {
            // A hand-written subclass or superclass may do anything with its mapper.
            _Outline(of: type).hasRelatives ? mappable(type) : GeneratedDecoder<Model>()
        }
        if type == Date.self { return DateDecoder() }
        if let type = type as? any _GeneratedModel.Type { return generated(type) }
        return (type as? any Mappable.Type).map { mappable($0) }
    }
}
