/// The form that a date has at one place in a document. Reading and writing both ask here, so that they agree.
enum DateForm {
    /// A model has named this strategy.
    case declared(DateStrategy.Method)
    /// The decoder or encoder names a strategy.
    case ofCoder
    /// It is written as ISO 8601. That is read, and so is a number, which earlier releases have stored.
    case iso8601
    /// Seconds since 2001, as under Foundation.
    case deferredToDate

    /// - Parameters:
    ///   - ofMap: What a model has set on its `Mapper` or `MapWriter`.
    ///   - ofModel: That of the nearest model, if it is `CustomizesDecoding`.
    ///   - isInOwnModel: As in `PlaceFacts`.
    @inline(__always)
    init(ofMap: DateStrategy?, ofModel: DateStrategy?, coderNamesOne: Bool, isInOwnModel: @autoclosure () -> Bool) {
        if let method = ofMap?.method ?? ofModel?.method {
            self = .declared(method)
        } else {
            self = coderNamesOne ? .ofCoder : isInOwnModel() ? .iso8601 : .deferredToDate
        }
    }
}
