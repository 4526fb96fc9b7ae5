#if FULL_FOUNDATION
import Foundation

extension JSONDecoder.DateDecodingStrategy {
    /// The formatter of `.formatted`, which is a case only on Apple's systems.
    var formatter: DateFormatter? {
        #if canImport(Darwin)
        if case .formatted(let formatter) = self { return formatter }
        #endif
        return nil
    }
}

extension JSONEncoder.DateEncodingStrategy {
    /// The same for writing.
    var formatter: DateFormatter? {
        #if canImport(Darwin)
        if case .formatted(let formatter) = self { return formatter }
        #endif
        return nil
    }
}
#endif
