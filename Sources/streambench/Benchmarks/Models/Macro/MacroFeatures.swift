#if MACROS
import StreamDecode

/// The models of the folder `Features`, with the macro.
enum MacroFeatures {
    @Mappable
    struct Ticket {
        let id: Int
        let status: Status
        let previousStatus: Status?
        let priority: Priority
        let labels: [Label]
    }

    @Mappable
    enum Status {
        case open, pending, closed
        @From("awaiting_customer_reply") case awaitingCustomer
    }

    @Mappable
    enum Priority: Int {
        case low = 1
        case normal, high
    }

    @Mappable
    enum Label {
        case billing, shipping, account, other
    }

    @Mappable(tag: "type")
    enum Interaction {
        case click(Click)
        case purchase(Purchase)
        case search(query: String)
    }

    @Mappable
    struct Click {
        let x: Int
        let y: Int
        let target: String
    }

    @Mappable
    struct Purchase {
        let item: String
        let price: Double
        let quantity: Int
    }

    @Mappable
    struct Release {
        let name: String
        let dependencies: [String: String]
        let downloads: [Int: Int]
    }

    @Mappable
    struct LooseRelease {
        let name: String
        let dependencies: JSONValue
        let downloads: JSONValue
    }

    @Mappable
    struct Pair<Value: Codable> {
        let id: Int
        let current: Value
        let previous: Value?
    }

    @Mappable
    class Person {
        let id: Int
        let name: String
    }

    @Mappable
    final class Employee: Person {
        let salary: Double
        let office: Office
    }

    @Mappable
    final class Office {
        let city: String
        let floor: Int
    }

    @Mappable
    struct Venue {
        let id: Int
        @From("address.city") let city: String
        @From("address.position.lat") let lat: Double
        @From("address.position.lon") let lon: Double
        @From("phones[0]") let phone: String
    }

    @Mappable
    struct Contact {
        @From("id", "userId", "uid") let id: Int
        @From("name", "fullName") let name: String
        @From("email", "mail") let email: String?
    }

    @Mappable
    struct Product {
        let sku: String
        let summary: String
        let quantity: Int
        let price: Double
        let inStock: Bool
    }

    @Mappable
    struct Profile {
        var name: String = "guest"
        var age: Int = 18
        var language: String = "en"
        var score: Double = 0.5
        var isPublic: Bool = true
        var theme: String?
        var pageSize: Int = 25
        var tags: [String] = []
    }

    @Mappable
    struct Reading {
        let sensor: String
        let time: Int
        let value: Double
    }
}
#endif
