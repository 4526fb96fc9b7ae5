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

/// A value of any type. Taking one out of an `Any` would cost a dynamic cast.
///
/// Invariant: `type` is that of the subclass's value.
class AnyBox {
    private final class Box<Value>: AnyBox {
        let value: Value

        init(_ value: Value) {
            self.value = value
            super.init(type: Value.self)
        }
    }

    private final let type: Any.Type

    private init(type: Any.Type) {
        self.type = type
    }

    static func holding<Value>(_ value: Value) -> AnyBox { Box(value) }

    /// The value, which must be of this very type.
    @inline(__always)
    final func value<Value>(as type: Value.Type) -> Value {
        precondition(self.type == type)
        return Unmanaged<Box<Value>>.fromOpaque(Unmanaged.passUnretained(self).toOpaque())._withUnsafeGuaranteedRef {
            $0.value
        }
    }
}
