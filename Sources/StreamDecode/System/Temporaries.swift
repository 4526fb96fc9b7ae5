#if canImport(ObjectiveC)
import ObjectiveC
#endif

/// Runs one step of a long loop. On Apple's systems Foundation's objects would otherwise pile up until the loop ends.
@inline(__always)
func releasingTemporaries<Result>(_ step: () throws -> Result) rethrows -> Result {
    #if canImport(ObjectiveC)
    try autoreleasepool(invoking: step)
    #else
    try step()
    #endif
}
