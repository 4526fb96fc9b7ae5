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

@Mappable enum Untagged {
    // expected-error@+2 {{An enum with payloads needs a tag}}
    // expected-note@+1 {{Add tag: "type"}} {{-3:1--3:10=@Mappable(tag: "type")}}
    case circle(radius: Double)
}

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

// expected-error@+1 {{A tag is one key of the object, not a path.}}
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
