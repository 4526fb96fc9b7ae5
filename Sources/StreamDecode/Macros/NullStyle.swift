#if MACROS
/// What `@Mappable` writes for a property that is nil.
@nonexhaustive public enum NullStyle: Sendable {
    /// Nothing, so that its key is absent.
    case omitted
    /// Its key, with `null`. The outer nil of a `String??` stands for an absent key, and is still left out.
    case written
}
#endif
