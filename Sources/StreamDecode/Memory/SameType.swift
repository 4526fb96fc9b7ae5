/// `value` as a `Target`, if that is its very type. Unlike `as?`, this never calls into the runtime.
@inlinable @inline(always)
func ifSameType<Value, Target>(_ value: Value, as type: Target.Type) -> Target? {
    Value.self == Target.self ? unsafeBitCast(value, to: Target.self) : nil
}
