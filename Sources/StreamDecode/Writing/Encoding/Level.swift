/// A value that a model can write to, and whose text ends at the end of the buffer.
///
/// Each call of `encode(to:)` or `write(to:)` has one, and so has each nested container while it is the last thing that
/// was written to.
struct Level: BitwiseCopyable {
    enum State: UInt8 {
        case blank, array
        /// An object whose keys are few and plain. They are among the session's `members`.
        case object
        /// Any other object. Its keys are in one of the session's `keySets`.
        case indexedObject
        /// A single-value container has written it.
        case complete
        /// Its text has moved to a `Draft`.
        case drafted
    }

    /// Whether the text stays in the buffer until the model returns, since the model may go back to a path's container.
    enum Holding: UInt8 {
        case never, afterFirstPath, always
    }

    /// No other level of the session has it.
    let serial: Int
    /// The position of its text.
    let start: Int
    /// The containers around it.
    let depth: Int
    /// How much of the session's `trail` leads to it, and how many of its `members` are those of the objects around it.
    let trailCount: Int
    let firstMember: Int
    /// The elements of an array.
    var count: Int = 0
    /// A bit in each word for each key. A key whose two bits are not both set is new.
    var keyBits: (UInt64, UInt64) = (0, 0)
    var state: State = .blank
    var holding: Holding = .never
    /// Whether it belongs to the model of the level before it.
    let isBranch: Bool
    /// Whether a key that comes twice is an error. Otherwise the last one wins.
    var refusesDuplicates: Bool

    /// What it was before the level began.
    let outerKeyMode: KeyMode

    var kind: Event.Kind? {
        switch state {
        case .array: .array
        case .object, .indexedObject: .object
        case .blank, .complete, .drafted: nil
        }
    }
}
