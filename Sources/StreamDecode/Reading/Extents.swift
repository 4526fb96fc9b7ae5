/// The extents that readers have learned, by the offset of the opening bracket. They turn later skips into seeks.
final class Extents {
    private var byOffset: [Int: Extent] = [:]

    subscript(offset: Int) -> Extent? {
        get { byOffset.isEmpty ? nil : byOffset[offset] }
        set { byOffset[offset] = newValue }
    }
}
