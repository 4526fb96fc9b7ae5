/// The bytes that several images have in common.
struct BytePattern {
    private var bytes: [UInt8]
    /// 0 where the images differ, and 0xFF elsewhere.
    private var mask: [UInt8]

    init(_ image: [UInt8]) {
        (self.bytes, self.mask) = (image, [UInt8](repeating: 0xFF, count: image.count))
    }

    /// Only as far as the shorter goes, since a heap block may be longer than its object.
    func matches(_ image: [UInt8]) -> Bool {
        var difference: UInt8 = 0
        for index in 0..<min(bytes.count, image.count) { difference |= (bytes[index] ^ image[index]) & mask[index] }
        return difference == 0
    }

    mutating func widen(toMatch image: [UInt8]) {
        for index in 0..<min(bytes.count, image.count) where bytes[index] != image[index] { mask[index] = 0 }
    }
}
