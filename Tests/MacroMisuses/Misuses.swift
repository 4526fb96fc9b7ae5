// Each compile-time error of the macro, with its fix-it. `.ci/macro` has the compiler compare them with the comments.
import StreamDecode

let key = "id"
let style = KeyStyle.snakeCase

@Mappable struct Keys {
    let id: Int
    // expected-error@+1 {{id and twin both write "id".}}
    @From("id") let twin: Int
    // expected-error@+2 {{The path "a[" is malformed}}
    // expected-note@+1 {{Take it as one key}} {{11-15=#"["a["]"#}}
    @From("a[") let open: Int
    // expected-error@+1 {{has a wildcard}}
    @From("rows[*]") let rows: [Int]
    // expected-error@+1 {{only a string literal}}
    @From(key) let computed: Int
}

@Mappable struct Values {
    // expected-error@+2 {{A let that has a value cannot be read.}}
    // expected-note@+1 {{Make it a var}} {{16-19=var}}
    @From("v") let version = Int("1")
    // expected-error@+1 {{size has two defaults}}
    @From(default: 1) var size = 2
    // expected-error@+1 {{cannot be both @Unmapped and @From}}
    @Unmapped @From("c") var cache = 0
    // expected-error@+1 {{Declare each of these properties by itself.}}
    var (x, y) = (0, 0)
    // expected-error@+2 {{@From is for a stored property}}
    // expected-note@+1 {{Remove @From}} {{5-16=}}
    @From("l") var label: String { "" }
}

@Mappable struct Unread {
    // expected-error@+1 {{count is not read, so it needs an initial value.}}
    @Unmapped var count: Int
    // expected-error@+2 {{note is not read}}
    // expected-note@+1 {{Start it as nil}} {{19-32=note: String? = nil}}
    @Unmapped let note: String?
}

struct Plain {
    // expected-error@+1 {{only in the declaration of a @Mappable type}}
    @From("a") let id: Int
}

// expected-error@+1 {{only .snakeCase or .asWritten}}
@Mappable(keys: style) struct Styled {}

// expected-error@+2 {{writes: can only be false}}
// expected-note@+1 {{Remove writes:}} {{1-42=@Mappable(keys: .snakeCase)}}
@Mappable(keys: .snakeCase, writes: true) struct Written {}

// expected-error@+1 {{Only an enum has a tag.}}
@Mappable(tag: "type") struct Tagged {}

// expected-error@+2 {{@Mappable is for a struct, a class or an enum.}}
// expected-note@+1 {{Remove @Mappable}} {{1-11=}}
@Mappable actor Worker {}

// expected-error@+2 {{The content stands beside a tag}}
// expected-note@+1 {{Add tag: "type"}} {{1-27=@Mappable(tag: "type", content: "data")}}
@Mappable(content: "data") enum LacksTag { case ids([Int]) }

// expected-error@+1 {{cannot both be written there}}
@Mappable(tag: "data.type", content: "data") enum InsideContent { case ids([Int]) }

// expected-error@+2 {{An untagged enum has no tag.}}
// expected-note@+1 {{Remove untagged:}}
@Mappable(tag: "type", untagged: true) enum Both { case point }

// expected-error@+1 {{Only an enum can be untagged.}}
@Mappable(untagged: true) struct UntaggedStruct {}

@Mappable(untagged: true) indirect enum Untagged {
    case nothing
    // expected-error@+1 {{nothing and unset are both null}}
    case unset
    // expected-error@+2 {{only a case without a payload has a name}}
    // expected-note@+1 {{Remove @From}}
    @From("n") case number(Int)
    // expected-error@+1 {{the same value again without end}}
    case again(Untagged)
    // expected-error@+1 {{has no @Otherwise case}}
    @Otherwise case other(JSONValue)
}

@Mappable(untagged: true) enum Shadowed {
    case text(String)
    // expected-error@+1 {{text takes every string}}
    @From("auto") case automatic
}

@Mappable struct TwoRests {
    @From("") var one: [String: Int]
    // expected-error@+1 {{one takes the rest of the keys already}}
    @From("") var other: OrderedEntries<Int>?
}

@Mappable enum Keyed {
    // expected-error@+2 {{A key is a string.}}
    // expected-note@+1 {{Remove @From}}
    @From(1) case one(Int)
}

@Mappable(tag: "op") enum Numbered {
    @From(1) case one
    // expected-error@+1 {{so two needs @From with one}}
    case two
    // expected-error@+1 {{so this one must be too}}
    @From("3") case three
    // expected-error@+1 {{one and first are both called 1.}}
    @From(0x1) case first
    // expected-error@+2 {{A case has no date.}}
    // expected-note@+1 {{Remove @From}}
    @From(date: .day) case day
    // expected-error@+1 {{holds its name, of type Int}}
    @Otherwise case other(String)
}

@Mappable(tag: "[0]") enum Row {
    // expected-error@+1 {{needs a place there too}}
    case point(x: Int)
}

let nulls = NullStyle.written

// expected-error@+1 {{only .written or .omitted}}
@Mappable(nulls: nulls) struct Nulls {}

// expected-error@+2 {{Item can be read but not written.}}
// expected-note@+1 {{Add writes: false}} {{1-10=@Mappable(writes: false)}}
@Mappable struct Page<Item: Decodable & Sendable> { let items: [Item] }

@Mappable struct Reference<Target: Decodable> { let id: Int }

@Mappable enum Names {
    case open
    // expected-error@+1 {{open and ajar are both called "open".}}
    @From("open") case ajar
    // expected-error@+1 {{holds one String or nothing}}
    @Otherwise case other(Keys)
}

@Mappable enum Numbers: Int {
    // expected-error@+2 {{This case is its raw value in JSON.}}
    // expected-note@+1 {{Remove @From}} {{5-16=}}
    @From("1") case one
    @Otherwise case other
    // expected-error@+1 {{at most one @Otherwise case}}
    @Otherwise case another
}

// expected-error@+1 {{The tag needs a key or a path.}}
@Mappable(tag: "") enum Keyless {}

@Mappable(tag: "meta.type") enum Payloads {
    // expected-error@+2 {{Int has no keys to put beside the tag.}}
    // expected-note@+1 {{Add a label}} {{16-19=value: Int}}
    case count(Int)
    // expected-error@+1 {{Give each of these values a label}}
    case pair(Int, Int)
}

@Mappable class Writable {}
@Mappable(writes: false) class ReadOnly {}

// expected-error@+2 {{The superclass can be written}}
// expected-note@+1 {{Remove writes:}} {{1-25=@Mappable}}
@Mappable(writes: false) class LosesProperties: Writable {}

// expected-error@+2 {{The superclass cannot be written}}
// expected-note@+1 {{Add writes: false}} {{1-10=@Mappable(writes: false)}}
@Mappable class WritesHalf: ReadOnly {}

@Mappable(tag: "type") indirect enum Recursive {
    // expected-error@+2 {{Recursive would put a second tag beside the tag.}}
    // expected-note@+1 {{Add a label}} {{14-23=value: Recursive}}
    case not(Recursive)
    case leaf
}

struct Client {
    // expected-error@+2 {{cannot reach a private type inside another}}
    // expected-note@+1 {{Make it fileprivate}} {{15-22=fileprivate}}
    @Mappable private struct Response {}
}

@Mappable struct OnceCodable {
    // expected-error@+1 {{does not use CodingKeys}}
    enum CodingKeys: CodingKey {}
    // expected-error@+1 {{is read without init(from:)}}
    init(from decoder: any Decoder) {}
    // expected-error@+1 {{is written without encode(to:)}}
    func encode(to encoder: Encoder) {}
}

enum Kind: String, Codable { case point }

@Mappable struct Constants {
    // expected-error@+3 {{Say whether type is a constant of the JSON}}
    // expected-note@+2 {{Add @From}} {{5-5=@From }}
    // expected-note@+1 {{Add @Unmapped}} {{5-5=@Unmapped }}
    let type = "Feature"
    // expected-error@+3 {{Say whether kind is}}
    // expected-note@+2 {{Add @From}}
    // expected-note@+1 {{Add @Unmapped}}
    let kind = Kind.point
    // expected-error@+3 {{Say whether range is}}
    // expected-note@+2 {{Add @From}}
    // expected-note@+1 {{Add @Unmapped}}
    private let range: [Double] = [-1, 1]
    let id = Int.random(in: 0...9)
}

@Mappable(keys: .snakeCase) struct Abbreviations {
    // expected-error@+2 {{Snake case makes "user_i_ds" of userIDs.}}
    // expected-note@+1 {{Add @From}} {{5-5=@From("user_ids", "user_i_ds") }}
    let userIDs: [Int]
    // expected-error@+2 {{Snake case makes "image_ur_ls_to_load" of imageURLsToLoad.}}
    // expected-note@+1 {{Add @From}} {{5-23=@From("image_urls_to_load", "image_ur_ls_to_load", default: [])}}
    @From(default: []) let imageURLsToLoad: [String]
    let userID: Int, htmlURLString: String
}

@Mappable(keys: .snakeCase, tag: "type") enum AbbreviatedCases {
    // expected-error@+2 {{Snake case makes "uses_i_pv6" of usesIPv6.}}
    // expected-note@+1 {{Add @From}} {{5-5=@From("uses_ipv6", "uses_i_pv6") }}
    case usesIPv6
    // expected-error@+1 {{Give the case a struct}}
    case group(memberIDs: [Int])
}

@Mappable struct Overlapping {
    @From("user.name") let name: String
    // expected-error@+1 {{name and user both write "user". Move "user.name" into the type of the other}}
    let user: Keys
}
