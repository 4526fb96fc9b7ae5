/// Whether one error is the other, thrown again. `any Error` is one pointer, to a box that throwing does not copy.
func isSameError(_ first: any Error, _ second: any Error) -> Bool {
    unsafeBitCast(first as any Error, to: UnsafeRawPointer.self)
        == unsafeBitCast(second as any Error, to: UnsafeRawPointer.self)
}
