/// Whether the root may be an object whose braces are not written.
enum RootBraces {
    /// The root is any value, as in JSON.
    case required
    /// The root is an object, and its first token tells which kind.
    case optional
    /// The root has begun without a brace, so it ends with the input.
    case absent
}
