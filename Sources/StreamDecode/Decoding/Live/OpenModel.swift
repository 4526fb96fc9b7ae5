/// What a model or collection has met so far in a value whose end has not arrived.
struct OpenModel {
    enum FirstString {
        case unread, whole, notArrived
    }

    var index: Int = -1
    var isEnum: Bool = false
    /// For an enum this is its tag.
    private(set) var firstString: FirstString = .unread
    /// Whether it has tried its own value as a type that more input may yet fit.
    var hasOpenChoice: Bool = false

    /// Whether its case may rest on half a tag, on a default, or on a try that came too early.
    var isUndecided: Bool { isEnum && (firstString == .notArrived || hasOpenChoice) }

    mutating func note(_ string: FirstString) {
        if firstString == .unread { firstString = string }
    }

    /// The tag may be inside another model. One further in stops being read once it has closed, so it decides nothing.
    mutating func note(stringOf inner: OpenModel) {
        if inner.index == index || inner.firstString == .notArrived { note(inner.firstString) }
    }
}
