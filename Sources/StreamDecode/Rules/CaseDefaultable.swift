/// An enum with a case that stands in for unknown values under ``Leniency/useDefaultCases`` or
/// ``Leniency/fillDefaults``, in arrays too.
public protocol CaseDefaultable: Decodable {
    /// The case to use for a value that is absent, null or unknown.
    static var defaultCase: Self { get }
}
