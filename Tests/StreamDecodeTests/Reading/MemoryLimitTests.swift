import Foundation
import Testing

@testable import StreamDecode

@Suite struct MemoryLimitTests {
    @Test(arguments: ParserKind.all) func aRecordThatMayPassTheLimitKeepsNoEvents(parser: ParserKind) throws {
        let decoder = StreamDecoder().with {
            ($0.parser, $0.limits.maxRecordBytes, $0.tuning.chunkBytes, $0.tuning.heldRecordBytes) = (
                parser, 50_000, 100, 500
            )
        }
        let input = TextInput(
            DataInput(Data(("[" + String(repeating: "1,", count: 30_000)).utf8)), options: decoder.readingOptions)
        let reader = EventReader(input: input, framing: .values(isIndexed: true), options: decoder.readingOptions)
        _ = try reader.peek()
        let error = errorOf { try reader.gatherRecord(path: .root) }?.syntax
        #expect(error?.kind == .recordTooLarge && error?.description.contains("elements(") == true)
        let (eventCapacity, textCount) = (reader.window.events.capacity, reader.window.text.count)
        #expect(eventCapacity < 500 && 50_000...50_200 ~= textCount)
    }

    #if os(Linux)
    @Test(.disabled(if: Build.isSanitized)) func memoryThatCannotBeHadIsAnError() async {
        await #expect(processExitsWith: .success) {
            struct Wide: Decodable {
                let numbers = InlineArray<1000, Int>(repeating: 0)
                init(from decoder: any Decoder) {}
            }
            func text(_ start: String, _ repeated: String, megabytes: Int, _ end: String) -> JSONSource {
                .data(Data((start + String(repeating: repeated, count: (megabytes << 20) / repeated.count) + end).utf8))
            }
            let (string, brackets) = (text("[\"", "a", megabytes: 100, "\"]"), text("[[", "[],", megabytes: 12, "0]]"))
            let (fits, zeros) = (text("[\"\\n", "a", megabytes: 36, "\"]"), text("[", "0,", megabytes: 1, "0]"))
            let nulls = text("[", "null,", megabytes: 16, "0]")
            let pages = try String(contentsOfFile: "/proc/self/statm", encoding: .utf8).prefix { $0.isNumber }
            var cap = rlimit(rlim_cur: rlim_t(Int(pages)! * Int(getpagesize()) + 64 << 20), rlim_max: .max)
            precondition(setrlimit(Int32(RLIMIT_AS.rawValue), &cap) == 0)
            for threads in [false, true] {
                let decoder = StreamDecoder.lenient.with { ($0.parser, $0.parsesAhead) = (.builtIn, threads) }
                let errors = [
                    errorOf { try decoder.decode([String].self, from: string) },
                    errorOf { try decoder.decode([String].self, from: fits) },
                    errorOf { try decoder.elements([[Int]].self, from: brackets).collect() },
                    errorOf { try decoder.lines([[Int]].self, from: brackets).collect() },
                    errorOf { try decoder.decode([Wide].self, from: zeros) },
                    errorOf { try decoder.decode(JSONValue.self, from: nulls) },
                    errorOf { try decoder.values([Wide].self, from: zeros).collect() },
                ]
                precondition(
                    errors.allSatisfy { $0?.syntax?.description.contains("not enough memory") == true }, "\(errors)")
            }
        }
    }
    #endif

    #if os(Linux)
    @Test(.disabled(if: Build.isSanitized)) func largeModelsAndBrokenLinesFitUnderACap() async {
        await #expect(processExitsWith: .success) {
            struct Wide: Decodable {
                let numbers = InlineArray<2048, Int>(repeating: 0)
                init(from decoder: any Decoder) {}
            }
            let pages = try String(contentsOfFile: "/proc/self/statm", encoding: .utf8).prefix { $0.isNumber }
            var cap = rlimit(rlim_cur: rlim_t(Int(pages)! * Int(getpagesize()) + 48 << 20), rlim_max: .max)
            precondition(setrlimit(Int32(RLIMIT_AS.rawValue), &cap) == 0)

            let decoder = StreamDecoder.lenient.with { ($0.parsesAhead, $0.maxThreads) = (false, 1) }
            var count = 0
            try decoder.parallelLines(Wide.self, from: .string(String(repeating: "1\n", count: 30_000))).forEach { _ in
                count += 1
            }
            precondition(count == 30_000)
            let broken = "1\r" + String(repeating: "x\r", count: 400_000)
            let records = try decoder.lines(Int.self, from: .string(broken)).collect()
            precondition(records == [1])
        }
    }
    #endif

    @Test(arguments: [(300, true), (1 << 20 + 1, false)]) func longWhiteSpaceGetsOneVerdict(length: Int, isRead: Bool) {
        let gap = String(repeating: " ", count: length)
        for chunk in [50, 4096, 64 << 10] {
            let decoder = StreamDecoder.lenient.with { ($0.limits.maxRecordBytes, $0.tuning.chunkBytes) = (100, chunk) }
            let outcomes = [
                StreamResult { try decoder.entries(Int.self, from: .string(#"{"a":0,"b":\#(gap)1}"#)) },
                StreamResult { try decoder.entries(Int.self, from: .string(#"[{"a":0},{"b"\#(gap):1}]"#), at: "[*]") },
            ]
            for outcome in outcomes {
                #expect(outcome.records.count == (isRead ? 2 : 1))
                #expect(outcome.failure == (isRead ? nil : .syntax(.recordTooLarge)))
            }
            let skipped = StreamResult {
                try decoder.matches(Int.self, from: .string(#"[{"a":0},[\#(gap)1]]"#), at: "[*].*")
            }
            #expect(skipped == StreamResult([0], isRead ? nil : .syntax(.recordTooLarge)))
        }
    }
}
