/// Thrown when a reader needs input that has not arrived. The call that threw it can be repeated later.
struct NeedsInput: Error {}
