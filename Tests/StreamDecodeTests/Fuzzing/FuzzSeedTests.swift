import Foundation
import Testing

@Suite struct FuzzSeedTests {
    @Test func theSeedsAndSomeMutationsOfThemHold() throws {
        let seeds = try FileManager.default.contentsOfDirectory(
            at: RealData.fixture("fuzz"), includingPropertiesForKeys: nil)
        #expect(seeds.count >= 8)
        for seed in seeds {
            let bytes = Array(try Data(contentsOf: seed))
            var random = SeededRandom(bytes.count)
            for round in 0..<(bytes.contains(UInt8(ascii: "~")) ? 2 : 20) {
                var input = bytes
                for _ in 0..<round % 3 { input[random.int(0...bytes.count - 1)] = random.pick(bytes) }
                #expect(throws: Never.self, "\(seed.lastPathComponent) \(round)") { try FuzzTarget.check(input) }
            }
        }
    }
}
