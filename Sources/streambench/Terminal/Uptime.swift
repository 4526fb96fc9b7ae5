import Dispatch

/// A clock that only goes forward. `ContinuousClock` needs macOS 13.
enum Uptime {
    static var seconds: Double { Double(DispatchTime.now().uptimeNanoseconds) / 1e9 }
}
