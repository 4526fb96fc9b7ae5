import Foundation

extension Date: PlanProviding {
    static func makePlan() -> AnyPlan? { DatePlan() }
}

extension Data: PlanProviding {
    static func makePlan() -> AnyPlan? { DataPlan() }
}

extension URL: PlanProviding {
    static func makePlan() -> AnyPlan? { URLPlan() }
}
