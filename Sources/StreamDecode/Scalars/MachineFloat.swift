/// `Float` or `Double`. Naming their own conversions keeps generic code off the slow ones of `BinaryFloatingPoint`.
protocol MachineFloat: BinaryFloatingPoint, LosslessStringConvertible {
    /// `integer`, rounded to this type, times a power of two.
    init(rounding integer: Int64, times scale: Double)
}

extension Double: MachineFloat {
    init(rounding integer: Int64, times scale: Double) { self = Double(integer) * scale }
}

extension Float: MachineFloat {
    init(rounding integer: Int64, times scale: Double) { self = Float(Double(Float(integer)) * scale) }
}
