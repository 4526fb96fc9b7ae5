import Foundation

#if canImport(Glibc)
let streamSocketType = Int32(SOCK_STREAM.rawValue)
#else
let streamSocketType = SOCK_STREAM
#endif

/// Answers one HTTP request on 127.0.0.1, in two parts.
final class LoopbackServer: Sendable {
    let url: URL
    private let gate = DispatchSemaphore(value: 0)

    init(firstPart: String, lastPart: String) throws {
        let listener = socket(AF_INET, streamSocketType, 0)
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutableBytes(of: &address) { bytes in
            let address = bytes.baseAddress!.assumingMemoryBound(to: sockaddr.self)
            return bind(listener, address, length) == 0 && listen(listener, 1) == 0
                && getsockname(listener, address, &length) == 0
        }
        guard isListening else { throw Boom() }
        url = URL(string: "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))/")!
        Thread.detachNewThread { [gate] in
            let connection = FileHandle(fileDescriptor: accept(listener, nil, nil), closeOnDealloc: true)
            close(listener)
            _ = connection.availableData
            let head =
                "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: \((firstPart + lastPart).utf8.count)\r\n\r\n"
            try? connection.write(contentsOf: (head + firstPart).bytes)
            if gate.wait(timeout: .now() + 550) == .success { try? connection.write(contentsOf: lastPart.bytes) }
        }
    }

    func sendLastPart() { gate.signal() }
}
