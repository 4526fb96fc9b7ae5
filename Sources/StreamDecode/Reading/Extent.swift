/// Where a large container ends, and how many values it holds.
struct Extent {
    let end: TextPosition
    let count: Int
}
