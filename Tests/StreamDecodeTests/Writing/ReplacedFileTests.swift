import Foundation
import StreamDecode
import Testing

private func run(_ command: String...) -> String? {
    (try? output(of: command, for: [])).map { String(decoding: $0, as: UTF8.self) }
}

private func canMount() -> Bool {
    let folder = ScratchFolder()
    let (source, target) = (folder.file([]).path, folder.file([]).path)
    return geteuid() == 0 && run("mount", "--bind", source, target) != nil && run("umount", target) != nil
}

/// Python has the same calls on each file system that has extended attributes.
private func setAttribute(of file: URL) -> Bool {
    run("python3", "-c", "import os, sys; os.setxattr(sys.argv[1], 'user.origin', b'web')", file.path) != nil
}

struct ReplacedFileTests {
    let folder = ScratchFolder()

    @Test(.enabled(if: geteuid() == 0)) func itKeepsItsOwnerAndGroup() throws {
        let file = folder.file("old".utf8)
        #expect(chown(file.path, 1234, 2345) == 0 && chmod(file.path, 0o640) == 0)
        try StreamEncoder().encode([1], to: .file(file))
        var status = stat()
        #expect(
            stat(file.path, &status) == 0
                && (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 2345, 0o640))
    }

    @Test(.enabled(if: withExtendedLifetime(ScratchFolder()) { setAttribute(of: $0.file([])) }))
    func itKeepsItsExtendedAttributes() throws {
        let file = folder.file("old".utf8)
        #expect(setAttribute(of: file))
        try StreamEncoder().encode([1], to: .file(file))
        #expect(
            run("python3", "-c", "import os, sys; print(os.getxattr(sys.argv[1], 'user.origin'))", file.path)
                == "b'web'\n")
    }

    @Test func aReadOnlyOneIsRefused() throws {
        let file = folder.file("old".utf8)
        #expect(chmod(file.path, 0o444) == 0)
        #expect((errorOf { try StreamEncoder().encode([1], to: .file(file)) } as? JSONIOError)?.kind == .unwritable)
        #expect(try Data(contentsOf: file) == Data("old".utf8) && folder.names.count == 1)
    }

    @Test(.enabled(if: canMount()), arguments: [0, 3, 900_000]) func aBindMountIsWritten(oldBytes: Int) throws {
        let (source, target) = (folder.file(repeatElement(0x78, count: oldBytes)), folder.file([]))
        try #require(run("mount", "--bind", source.path, target.path) != nil)
        defer { _ = run("umount", target.path) }
        try StreamEncoder().encode(Array(0..<100_000), to: .file(target))
        #expect(try Data(contentsOf: source) == JSONEncoder().encode(Array(0..<100_000)) && folder.names.count == 2)
    }
}
