import Foundation
import StreamDecode

/// Only the part of a tweet that is to be changed.
struct SmallTweet: Codable {
    struct User: Codable {
        var name: String
    }

    static let newName: String = "anonymous"

    var user: User

    static func renameUsers(in source: JSONSource, to output: URL, _ decoder: StreamDecoder) throws {
        let writer = try RecordWriter(to: .file(output), format: .lines)
        try decoder.lines(Editable<SmallTweet>.self, from: source).forEach { tweet in
            var tweet = tweet
            tweet.value.user.name = newName
            try writer.append(tweet)
        }
        try writer.finish()
    }

    /// Checks that each line of the output is that of the input with its first name replaced, and returns their number.
    static func checkRenamed(_ input: URL, as output: URL) throws -> Int {
        let written = try StreamDecoder().lines(RawJSON.self, from: .file(output))
        var count = 0
        try StreamDecoder().lines(Raw<SmallTweet>.self, from: .file(input)).forEach { tweet in
            var expected = tweet.json.data
            if let name = expected.range(of: Data(#""name":"\#(tweet.value.user.name)""#.utf8)) {
                expected.replaceSubrange(name, with: #""name":"\#(newName)""#.utf8)
            }
            count += 1
            guard try written.next()?.data == expected else {
                throw RunError("line \(count) was not written as it was read.")
            }
        }
        guard try written.next() == nil else { throw RunError("more lines were written than were read.") }
        return count
    }
}
