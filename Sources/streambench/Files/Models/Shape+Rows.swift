extension Shape {
    /// Turns the arrays that have one length and a type for each place, such as `[1700000000, "BTC", 1.5]`, into objects.
    func makeRows() {
        var (pending, seen) = ([self], [ObjectIdentifier: Shape]())
        while let shape = pending.popLast() {
            guard seen.updateValue(shape, forKey: ObjectIdentifier(shape)) == nil else { continue }
            if shape.holdsRows { shape.becomeRow() }
            pending += (shape.children + (shape.object?.variants.flatMap(\.object.children) ?? [])).map(\.shape)
        }
    }

    private var holdsRows: Bool {
        guard tally.kinds == [.array], tally[.array] >= 2, let places, let element, element.tally[.unread] == 0 else {
            return false
        }
        let typed = places.map(\.current.tally.broadKinds).filter { $0.count == 1 }
        return Set(typed).count >= 2 && typed.count * 2 >= places.count
    }

    private func becomeRow() {
        let row = ObjectShape()
        (row.isRow, row.count) = (true, tally[.array])
        for (index, place) in (places ?? []).map(\.current).enumerated() {
            let field = Shape()
            (field.tally, field.vocabulary) = (place.tally, place.vocabulary)
            if place.tally[.object] > 0 { field.object = element?.object }
            if place.tally[.array] > 0 { (field.element, field.places) = (element?.element, element?.places) }
            row.addField(String(index), field)
        }
        tally.countArraysAsObjects()
        (object, element) = (row, nil)
    }
}
