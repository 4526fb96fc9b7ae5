#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A type that `@From(date:)` has an effect on. The macro asks for this, so that the strategy is never ignored.
public protocol _HoldsDates {}

extension Date: _HoldsDates {}
extension Optional: _HoldsDates where Wrapped: _HoldsDates {}
extension Array: _HoldsDates where Element: _HoldsDates {}
extension Set: _HoldsDates where Element: _HoldsDates {}
extension Dictionary: _HoldsDates where Value: _HoldsDates {}
extension Range: _HoldsDates where Bound: _HoldsDates {}
extension ClosedRange: _HoldsDates where Bound: _HoldsDates {}
