// Types with `Codable` members in an extension, here or in `Extensions.swift`, which the macro would pass over.
//
// The compiler reports some of these inside the macro's code, where no comment can expect them. So `.ci/macro` compiles
// each case by itself, with its name defined, and looks for the text after that name.
import StreamDecode

/// It is public, so that the generated members are too.
@Mappable public struct Account { let password: String }
@Mappable(writes: false) struct Session { let token: String }
@Mappable enum Plan { case free }
@Mappable final class User { var password = "" }
@Mappable class Group { var password = "" }
@Mappable final class Team: Group {}

/// The compiler writes its `encode(to:)`, by the keys in its extension.
@Mappable(writes: false) struct Summary: Encodable { let token: String }

extension Summary {
    private enum CodingKeys: CodingKey { case token }
}

#if SAME_FILE  // redeclaration of 'CodingKeys'
extension Account {
    private enum CodingKeys: CodingKey { case other }
}
#endif

typealias Code = Int

#if RAW_TYPE_ALIAS  // _writeTheRawTypeWithoutItsAlias
@Mappable enum Status: Code { case off, on }
#endif

#if RAW_VALUE_WRITER  // redeclaration of 'write(to:)'
@Mappable enum Level: Int { case low, high }

extension Level {
    func write(to map: inout MapWriter) throws {}
}
#endif

#if DATES_OF_A_MODEL  // conform to '_HoldsDates'
@Mappable struct Signed { @From(date: .day) let account: Account }
#endif
