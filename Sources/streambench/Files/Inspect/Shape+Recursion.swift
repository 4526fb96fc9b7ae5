extension Shape {
    /// Folds a tree, such as objects whose `children` have `children`, into one shape that holds itself.
    func foldRecursion() {
        // Folding along a second key would bring levels of the first one back.
        if let field = fields.first(where: { isTree(through: $0.key) })?.shape {
            while let level = field.element.take() { absorb(level) }
            field.holdsItsOwner = true
        }
        for child in children { child.shape.foldRecursion() }
    }

    /// Whether `key` leads to arrays of plain objects at two levels or more, and to nothing else.
    private func isTree(through key: String) -> Bool {
        let levels = Array(sequence(first: self) { $0.field(key)?.element })
        let isPlain = levels.allSatisfy { level in
            level.total == level[.object] && level.member == nil
                && [[], [.array]].contains(level.field(key)?.kinds ?? [])
        }
        // An envelope that merely has the key is not a node of the tree.
        let shared = levels.count > 2 ? fields.count { levels[1].field($0.key) != nil } : 0
        return isPlain && shared * 3 >= fields.count * 2
    }
}
