import StreamDecode

extension Awkward {
    struct Declared: DeclaresDefaults {
        var field0: Int = 1
        var field1: Int = 1
        var field2: Int = 1
        var field3: Int = 1
        var field4: Int = 1
        var field5: Int = 1
        var field6: Int = 1
        var field7: Int = 1
        var field8: Int = 1
        var field9: Int = 1
        var field10: Int = 1
        var field11: Int = 1
        var field12: Int = 1
        var field13: Int = 1
        var field14: Int = 1
        var field15: Int = 1
        var field16: Int = 1
        var field17: Int = 1
        var field18: Int = 1
        var field19: Int = 1
        var field20: Int = 1
        var field21: Int = 1
        var field22: Int = 1
        var field23: Int = 1
        var field24: Int = 1
        var field25: Int = 1
        var field26: Int = 1
        var field27: Int = 1
        var field28: Int = 1
        var field29: Int = 1
        var field30: Int = 1
        var field31: Int = 1
        var field32: Int = 1
        var field33: Int = 1
        var field34: Int = 1
        var field35: Int = 1
        var field36: Int = 1
        var field37: Int = 1
        var field38: Int = 1
        var field39: Int = 1
        var field40: Int = 1
        var field41: Int = 1
        var field42: Int = 1
        var field43: Int = 1
        var field44: Int = 1
        var field45: Int = 1
        var field46: Int = 1
        var field47: Int = 1
        var field48: Int = 1
        var field49: Int = 1
    }

    struct Undeclared: Decodable {
        let field0: Int
        let field1: Int
        let field2: Int
        let field3: Int
        let field4: Int
        let field5: Int
        let field6: Int
        let field7: Int
        let field8: Int
        let field9: Int
        let field10: Int
        let field11: Int
        let field12: Int
        let field13: Int
        let field14: Int
        let field15: Int
        let field16: Int
        let field17: Int
        let field18: Int
        let field19: Int
        let field20: Int
        let field21: Int
        let field22: Int
        let field23: Int
        let field24: Int
        let field25: Int
        let field26: Int
        let field27: Int
        let field28: Int
        let field29: Int
        let field30: Int
        let field31: Int
        let field32: Int
        let field33: Int
        let field34: Int
        let field35: Int
        let field36: Int
        let field37: Int
        let field38: Int
        let field39: Int
        let field40: Int
        let field41: Int
        let field42: Int
        let field43: Int
        let field44: Int
        let field45: Int
        let field46: Int
        let field47: Int
        let field48: Int
        let field49: Int
    }
}
