// The macro compiles this file too.
extension UInt8 {
    /// The byte that a backslash followed by `letter` stands for in JSON.
    @inline(__always)
    init?(escapeLetter letter: UInt8) {
        switch Unicode.Scalar(letter) {
        case "\"", "\\", "/": self = letter
        case "b": self = 0x08
        case "f": self = 0x0C
        case "n": self = 0x0A
        case "r": self = 0x0D
        case "t": self = 0x09
        default: return nil
        }
    }
}
