import Foundation

// Models of other shapes than the real files have, to show that no gain is tied to those. `Generator` writes their data.

/// Written with snake_case keys.
struct Order: Codable {
    let orderId: Int
    let customerName: String
    let shippingCity: String
    let totalPrice: Double
    let isPaid: Bool
    let itemCount: Int
}

/// Written with ISO 8601 dates.
struct Flight: Codable {
    let number: String
    let departure: Date
    let arrival: Date
}

/// Reads two of fifty fields.
struct TwoFields: Codable {
    let field8: Int
    let field41: String
}

/// About a third of the fields are absent, and some are null.
struct ManyOptionals: Codable {
    let field0: Int?
    let field1: String?
    let field2: Double?
    let field3: Bool?
    let field4: Int?
    let field5: String?
    let field6: Double?
    let field7: Bool?
    let field8: Int?
    let field9: String?
    let field10: Double?
    let field11: Bool?
    let field12: Int?
    let field13: String?
    let field14: Double?
    let field15: Bool?
    let field16: Int?
    let field17: String?
    let field18: Double?
    let field19: Bool?
    let field20: Int?
    let field21: String?
    let field22: Double?
    let field23: Bool?
}

struct HundredFields: Codable {
    let field0: Int
    let field1: String
    let field2: Double
    let field3: Bool
    let field4: Int
    let field5: String
    let field6: Double
    let field7: Bool
    let field8: Int
    let field9: String
    let field10: Double
    let field11: Bool
    let field12: Int
    let field13: String
    let field14: Double
    let field15: Bool
    let field16: Int
    let field17: String
    let field18: Double
    let field19: Bool
    let field20: Int
    let field21: String
    let field22: Double
    let field23: Bool
    let field24: Int
    let field25: String
    let field26: Double
    let field27: Bool
    let field28: Int
    let field29: String
    let field30: Double
    let field31: Bool
    let field32: Int
    let field33: String
    let field34: Double
    let field35: Bool
    let field36: Int
    let field37: String
    let field38: Double
    let field39: Bool
    let field40: Int
    let field41: String
    let field42: Double
    let field43: Bool
    let field44: Int
    let field45: String
    let field46: Double
    let field47: Bool
    let field48: Int
    let field49: String
    let field50: Double
    let field51: Bool
    let field52: Int
    let field53: String
    let field54: Double
    let field55: Bool
    let field56: Int
    let field57: String
    let field58: Double
    let field59: Bool
    let field60: Int
    let field61: String
    let field62: Double
    let field63: Bool
    let field64: Int
    let field65: String
    let field66: Double
    let field67: Bool
    let field68: Int
    let field69: String
    let field70: Double
    let field71: Bool
    let field72: Int
    let field73: String
    let field74: Double
    let field75: Bool
    let field76: Int
    let field77: String
    let field78: Double
    let field79: Bool
    let field80: Int
    let field81: String
    let field82: Double
    let field83: Bool
    let field84: Int
    let field85: String
    let field86: Double
    let field87: Bool
    let field88: Int
    let field89: String
    let field90: Double
    let field91: Bool
    let field92: Int
    let field93: String
    let field94: Double
    let field95: Bool
    let field96: Int
    let field97: String
    let field98: Double
    let field99: Bool
}
