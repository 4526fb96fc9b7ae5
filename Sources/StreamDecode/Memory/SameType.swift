/// `value` as a `Target`, if that is its very type. Unlike `as?`, this never calls into the runtime.
@inlinable @inline(always)
func ifSameType<Value, Target>(_ value: Value, as type: Target.Type) -> Target? {
    Value.self == Target.self ? unsafeBitCast(value, to: Target.self) : nil
}

/// The same, where the caller has compared the two types.
@inlinable @inline(always)
func asSameType<Value, Target>(_ value: consuming Value) -> Target {
    precondition(Value.self == Target.self)
    return unsafeBitCast(value, to: Target.self)
}
