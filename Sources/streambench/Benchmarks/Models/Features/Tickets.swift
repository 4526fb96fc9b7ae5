import StreamDecode

/// Mostly enums, with string and integer raw values.
struct Ticket: Codable {
    enum Status: String, Codable {
        case open, pending, closed
        case awaitingCustomer = "awaiting_customer_reply"
    }

    enum Priority: Int, Codable {
        case low = 1
        case normal, high
    }

    enum Label: String, Codable {
        case billing, shipping, account, other
    }

    let id: Int
    let status: Status
    let previousStatus: Status?
    let priority: Priority
    let labels: [Label]
}

struct MappedTicket: ReversibleMappable {
    let id: Int
    let status: Ticket.Status
    let previousStatus: Ticket.Status?
    let priority: Ticket.Priority
    let labels: [Ticket.Label]

    init(map: Mapper) throws {
        id = try map.from("id")
        status = try map.from("status")
        previousStatus = try map.from("previousStatus")
        priority = try map.from("priority")
        labels = try map.from("labels")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(id, to: "id")
        try map.write(status, to: "status")
        try map.write(previousStatus, to: "previousStatus")
        try map.write(priority, to: "priority")
        try map.write(labels, to: "labels")
    }
}
