import Foundation
import StreamDecode
import Testing

private func writeOne(to destination: JSONDestination) throws {
    let writer = try RecordWriter(to: destination, format: .lines)
    try writer.append(1)
    try writer.finish()
}

@Suite struct DestinationTests {
    let folder = ScratchFolder()

    private func link(_ name: String, to target: String) throws {
        try FileManager.default.createSymbolicLink(atPath: folder.url.path + "/" + name, withDestinationPath: target)
    }

    private func text(_ name: String) -> String? {
        try? String(contentsOfFile: folder.url.path + "/" + name, encoding: .utf8)
    }

    @Test func aPathThatNamesADescriptorWritesToIt() throws {
        let log = folder.file("old\n".utf8, named: "log")
        let descriptor = open(log.path, O_WRONLY | O_APPEND)
        defer { close(descriptor) }
        try link("stdout", to: "/dev/fd/\(descriptor)")
        try writeOne(to: .file(URL(fileURLWithPath: "/dev/fd/\(descriptor)")))
        try writeOne(to: .file(folder.url.appendingPathComponent("stdout")))
        #expect(write(descriptor, "new", 3) == 3 && text("log") == "old\n1\n1\nnew")
    }

    @Test func linksMeanWhatTheyMeanToOpen() throws {
        try FileManager.default.createDirectory(
            atPath: folder.url.path + "/far/inner", withIntermediateDirectories: true)
        try link("dangling", to: "far/hop")
        try link("far/hop", to: "target")
        try link("near", to: "far/inner")
        try link("loop", to: "loop")
        try writeOne(to: .file(folder.url.appendingPathComponent("dangling")))
        try writeOne(to: .file(URL(fileURLWithPath: folder.url.path + "/near/../absolute")))
        let relative = URL(
            fileURLWithPath: "near/../relative", relativeTo: URL(fileURLWithPath: folder.url.path, isDirectory: true))
        try writeOne(to: .file(relative))
        #expect(["far/target", "far/absolute", "far/relative"].map(text) == ["1\n", "1\n", "1\n"])
        #expect(try StreamDecoder().decode(Int.self, from: .file(relative)) == 1)
        #expect(try FileManager.default.destinationOfSymbolicLink(atPath: folder.url.path + "/dangling") == "far/hop")
        let error = errorOf { try writeOne(to: .file(folder.url.appendingPathComponent("loop"))) } as? JSONIOError
        #expect((error?.underlyingError as? POSIXError)?.code == .ELOOP)
        #expect(folder.names.sorted() == ["dangling", "far", "loop", "near"])
    }

    #if os(Linux)
    /// In a process of its own, since other tests ignore the signal.
    @Test func aWriteThatRaisesASignalIsAnError() async {
        await #expect(processExitsWith: .success) {
            func signalState() -> [Int32] {
                var (mask, pending) = (sigset_t(), sigset_t())
                pthread_sigmask(SIG_BLOCK, nil, &mask)
                sigpending(&pending)
                return [SIGPIPE, SIGXFSZ].flatMap { [sigismember(&mask, $0), sigismember(&pending, $0)] }
            }
            func kind(_ destination: JSONDestination) -> JSONIOError.Kind? {
                var none = sigset_t()
                sigemptyset(&none)
                pthread_sigmask(SIG_SETMASK, &none, nil)
                defer { precondition(signalState() == [0, 0, 0, 0] && signal(SIGPIPE, SIG_DFL) == nil) }
                return (errorOf { try writeOne(to: destination) } as? JSONIOError)?.kind
            }
            signal(SIGPIPE, SIG_DFL)
            signal(SIGXFSZ, SIG_DFL)
            let (reader, writer) = makePipe()
            let stream = OutputStream(toFileAtPath: "/dev/fd/\(writer.fileDescriptor)", append: true)!
            stream.open()
            try reader.close()
            precondition(kind(.file(URL(fileURLWithPath: "/dev/fd/\(writer.fileDescriptor)"))) == .unwritable)
            #if FULL_FOUNDATION
            precondition(kind(.fileHandle(writer)) == .unwritable && kind(.outputStream(stream)) == .unwritable)
            #endif
            let folder = ScratchFolder()
            var limit = rlimit(rlim_cur: 1, rlim_max: 1)
            setrlimit(Int32(RLIMIT_FSIZE.rawValue), &limit)
            precondition(kind(.file(folder.url.appendingPathComponent("out"))) == .unwritable && folder.names.isEmpty)
        }
    }
    #endif
}
