extension Shape {
    /// Folds each tree, such as objects whose `children` have `children`, into one shape that holds itself.
    func foldRecursion() {
        for place in Occurrence.all(in: self) {
            let object = place.object.current
            for (key, _) in object.fields { object.nextLevel(through: key).map(object.absorb) }
        }
    }
}

extension ObjectShape {
    /// The objects in the arrays under `key`, if they have such arrays in turn and much the same keys as this one.
    fileprivate func nextLevel(through key: String) -> ObjectShape? {
        guard let next = field(key)?.element?.object, next !== self, next.member == nil,
            next.field(key)?.element?.object != nil
        else { return nil }
        // An envelope that merely has the key is not a node of the tree.
        return fields.count { next.field($0.key) != nil } * 3 >= fieldCount * 2 ? next : nil
    }
}
