// Recovery tries one way after another. The listener hears only of the repairs of the way that gave the value.
extension Session {
    func report(_ repair: Repair) {
        if !isProvisional, heldRepairs?.append(repair) == nil { rules.onRepair?(repair) }
    }

    /// Runs `body`, and reports its repairs only if it does not throw.
    func attempt<Value>(_ body: () throws -> Value) rethrows -> Value {
        try hasListener ? holdingRepairs(of: body, reportingIf: { _ in true }) : body()
    }

    /// Like the `attempt` above, where nil is a failure too.
    func attempt<Value>(ifSome body: () throws -> Value?) rethrows -> Value? {
        try holdingRepairs(of: body, reportingIf: { $0 != nil })
    }

    /// As `try?`, for the errors that a lenient rule may make up for.
    func tolerating<Value>(_ body: () throws -> Value?) throws -> Value? {
        do { return try body() } catch  where isRepairable(error) { return nil }
    }

    /// An attempt that may come to nothing, by an error or by nil.
    func trying<Value>(_ body: () throws -> Value?) throws -> Value? {
        try tolerating { try attempt(ifSome: body) }
    }

    /// Like `trying`, with no repairs at all, for a caller that reports the whole as one.
    func quietly<Value>(_ body: () throws -> Value) throws -> Value? {
        try tolerating { try holdingRepairs(of: body, reportingIf: { _ in false }) }
    }

    private func holdingRepairs<Value>(of body: () throws -> Value, reportingIf isKept: (Value) -> Bool) rethrows
        -> Value
    {
        guard hasListener else { return try body() }
        var (outer, reported) = (heldRepairs.take(), [Repair]())
        heldRepairs = []
        defer {
            heldRepairs = outer.take()
            reported.forEach(report)
        }
        let value = try body()
        if isKept(value) { reported = heldRepairs ?? [] }
        return value
    }
}
