import Foundation
import StreamDecode

/// The value of `--part`: a line that `split` has printed.
struct PartOption: StrictlyDecoded {
    private enum CodingKeys: CodingKey {
        case call, path
    }

    let part: FilePart
    /// What it was made for, which saves the user from saying so again.
    let call: String
    let path: String?

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        self.part = try FilePart(from: decoder)
        self.call = try container.decode(String.self, forKey: .call)
        self.path = try container.decodeIfPresent(String.self, forKey: .path)
    }

    init?(_ arguments: Arguments) throws {
        guard let text = arguments["--part"] else { return nil }
        guard arguments.operands.count == 1, arguments.operands[0] != "-" else {
            throw UsageError("--part needs one file, in which it can seek.")
        }
        do { self = try StreamDecoder().decode(Self.self, from: .string(text)) } catch {
            throw UsageError("--part takes a line that split has printed. \(JSONDiagnostic(error))")
        }
    }
}
