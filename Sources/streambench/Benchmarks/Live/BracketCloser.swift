/// What people do without snapshots: closes the open string and brackets of the text so far.
struct BracketCloser {
    private var text: [UInt8] = []
    private var closers: [UInt8] = []
    private var isInString: Bool = false
    private var isEscaped: Bool = false

    var closedText: [UInt8] { text + (isInString ? [UInt8(ascii: "\"")] : []) + closers.reversed() }

    mutating func add(_ delta: some Collection<UInt8>) {
        text += delta
        for byte in delta {
            switch Unicode.Scalar(byte) {
            case "\"" where !isEscaped: isInString.toggle()
            case "{" where !isInString: closers.append(UInt8(ascii: "}"))
            case "[" where !isInString: closers.append(UInt8(ascii: "]"))
            case "}" where !isInString, "]" where !isInString: closers.removeLast()
            default: break
            }
            isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
        }
    }
}
