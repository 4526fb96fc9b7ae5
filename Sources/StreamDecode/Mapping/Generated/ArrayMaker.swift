/// Makes arrays by code that is compiled for their element. Generic code looks up metadata twice for each.
@usableFromInline
struct ArrayMaker<Element> {
    @usableFromInline let make: (_ capacity: Int, _ fill: (inout ArrayRoom<Element>) throws -> Void) throws -> [Element]

    @inlinable @inline(always)
    init() {
        self.make = { capacity, fill in
            // The initialiser that takes a capacity allocates in code that cannot be specialised.
            var array = [Element]()
            try array.append(upTo: capacity, filledBy: fill)
            return array
        }
    }
}
