import Foundation

/// Speed and peak memory against file size, as an SVG picture of two panels. It shows the built-in parser.
struct Chart {
    private struct Series {
        let name: String
        let colour: String
        let points: [(bytes: Int, row: Comparison.Row)]
    }

    /// From Okabe and Ito's palette, which stays apart under colour blindness.
    private static let colours: [(way: Way, colour: String)] = [
        (.serialization, "#999999"), (.reference, "#D55E00"), (.decode, "#0072B2"), (.elements, "#009E73"),
        (.events, "#009E73"), (.macro, "#CC79A7"),
    ]
    private static let plot: (width: Double, height: Double, top: Double) = (370, 240, 44)

    let comparisons: [Comparison]

    var svg: String {
        var parts = [
            #"<svg xmlns="http://www.w3.org/2000/svg" width="920" height="372" font-family="sans-serif" font-size="13">"#,
            #"<rect width="920" height="372" fill="white"/>"#,
        ]
        parts += panel("Speed in MB/s (higher is better)", left: 60) { $0.megabytesPerSecond }
        parts += panel("Peak memory in MB (lower is better)", left: 520) { $0.peakMemoryBytes.map { Double($0) / 1e6 } }
        var left = 60.0
        for series in series {
            parts.append(#"<circle cx="\#(left)" cy="349" r="5" fill="\#(series.colour)"/>"#)
            parts.append(text(series.name, x: left + 10, y: 354, anchor: "start"))
            left += Double(series.name.count) * 7.5 + 30
        }
        return (parts + ["</svg>\n"]).joined(separator: "\n")
    }

    private var series: [Series] {
        let bySize = comparisons.sorted { $0.bytes < $1.bytes }
        return Self.colours.map { way, colour in
            Series(
                name: way.title, colour: colour,
                points: bySize.compactMap { file in
                    file.rows.first { $0.way == way && $0.parser ?? .builtIn == .builtIn }.map { (file.bytes, $0) }
                })
        }
        .filter { !$0.points.isEmpty }
    }

    private func panel(_ title: String, left: Double, value: (Comparison.Row) -> Double?) -> [String] {
        let (width, height, top) = Self.plot
        let decades = comparisons.map { log10(Double(max($0.bytes, 1))) }
        let firstDecade = (decades.min() ?? 0).rounded(.down)
        let lastDecade = max((decades.max() ?? 0).rounded(.up), firstDecade + 1)
        let step = Self.tickStep(covering: series.flatMap(\.points).compactMap { value($0.row) }.max() ?? 1)
        func x(_ decade: Double) -> Double { left + (decade - firstDecade) / (lastDecade - firstDecade) * width }
        func y(_ value: Double) -> Double { top + height - value / (step * 5) * height }

        var parts = [text(title, x: left + width / 2, y: 24, style: #" font-weight="bold""#)]
        for tick in (0...5).map({ Double($0) * step }) {
            parts.append(
                ##"<path d="M\##(left) \##(y(tick).fixed(1))h\##(width)" stroke="\##(tick == 0 ? "#444" : "#ddd")"/>"##)
            parts.append(text(tick.fixed(step < 1 ? 1 : 0), x: left - 8, y: y(tick) + 4, anchor: "end"))
        }
        for decade in stride(from: firstDecade, through: lastDecade, by: 1) {
            parts.append(
                text(
                    Int(pow(10, decade)).asSize.replacingOccurrences(of: ".0", with: ""), x: x(decade),
                    y: top + height + 19))
        }
        parts.append(text("File size", x: left + width / 2, y: top + height + 38))
        for series in series {
            let points = series.points.compactMap { point in
                value(point.row).map { (x: x(log10(Double(max(point.bytes, 1)))).fixed(1), y: y($0).fixed(1)) }
            }
            let path = points.map { "\($0.x),\($0.y)" }.joined(separator: " ")
            parts.append(#"<polyline points="\#(path)" fill="none" stroke="\#(series.colour)" stroke-width="2"/>"#)
            parts += points.map { #"<circle cx="\#($0.x)" cy="\#($0.y)" r="3.5" fill="\#(series.colour)"/>"# }
        }
        return parts
    }

    /// A round step, five of which reach `maximum`.
    private static func tickStep(covering maximum: Double) -> Double {
        let scale = pow(10, log10(max(maximum, 0.5) / 5).rounded(.down))
        return [1, 2, 3, 4, 5, 6, 8].map { $0 * scale }.first { $0 * 5 >= maximum } ?? scale * 10
    }

    private func text(_ text: String, x: Double, y: Double, anchor: String = "middle", style: String = "") -> String {
        ##"<text x="\##(x.fixed(1))" y="\##(y.fixed(1))" text-anchor="\##(anchor)" fill="#222"\##(style)>\##(text)</text>"##
    }
}
