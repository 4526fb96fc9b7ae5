import Foundation

extension Int {
    var grouped: String { formatted(.number.locale(Locale(identifier: "en_US"))) }

    /// As a number of bytes, in powers of 1000.
    var asSize: String {
        let units: [(scale: Double, name: String)] = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")]
        guard let unit = units.first(where: { Double(magnitude) >= $0.scale }) else { return "\(self) B" }
        return "\((Double(self) / unit.scale).fixed(1)) \(unit.name)"
    }
}

extension Double {
    func fixed(_ digits: Int) -> String { String(format: "%.\(digits)f", self) }

    /// As a number of seconds.
    var asTime: String {
        self >= 1 ? fixed(2) + " s" : self >= 1e-3 ? (self * 1e3).fixed(2) + " ms" : (self * 1e6).fixed(1) + " µs"
    }
}

/// The seconds that `body` takes, with its result, which is released only afterwards.
func timed<Value>(_ body: () throws -> Value) rethrows -> (seconds: Double, value: Value) {
    let start = Uptime.seconds
    let value = try body()
    return (Uptime.seconds - start, value)
}
